// How this report's numbers were made. Only what applies to it is explained.

#import "common.typ": *

#let method = data.appendix.method

#let tests = (mwu: [the Mann-Whitney U test], welch: [Welch's _t_-test], ttest: [Student's _t_-test], moods: [Mood's median test])
#let test(usual) = tests.at(method.test, default: tests.at(usual))

#let evidence = (
  exact: [The values have no noise, so the threshold alone decides.],
  history: [
    The candidate is held against the case's level in earlier runs, and against how far the case has moved from run
    to run when nothing changed.
  ],
  replicates: [
    Each execution of the benchmark gives one #method.center, and #test("welch") compares their logarithms. Samples
    of different executions are never pooled; a lone one is held against the spread of the other side's.
  ],
  samples: [
    The samples of one process a side are compared by #test("mwu"). One process cannot show how much two processes
    differ, so these verdicts are provisional.
  ],
  summary: [Only means, deviations and counts are known, and they are compared by a _t_-test. These verdicts are provisional.],
  "none": [There is one value a side, so no test is possible.],
)

#let corrections = (
  bh: [_q_ is _p_ corrected for the number of cases by the Benjamini-Hochberg procedure],
  bonferroni: [_q_ is _p_ multiplied by the number of cases (Bonferroni)],
  "none": [_q_ equals _p_, with no correction for the number of cases],
)

#let entry(term, body) = (strong(term), body)

#let entries = if data.summary.verdict == none {
  entry[Values][
    A case's value is the #method.center of its samples or, with replicates, the geometric mean of theirs. Intervals
    are at the #data.level level.
  ]
} else {
  entry[Speedup][
    Baseline over candidate for times and sizes, and the inverse for rates, so that above 1 is always better. It
    compares #(method.center)s. Intervals are at the #data.level level, and are not corrected for the number of cases.
  ]
  for (kind, cases) in method.evidence {
    entry(if kind == "none" [Single values] else { upper(kind.first()) + kind.slice(1) })[#muted[#cases.] #evidence.at(kind, default: none)]
  }
  entry[Verdicts][
    Tests are two-sided, and #corrections.at(method.correction). A case has _regressed_ or _improved_ if _q_ ≤
    #method.alpha and the change reaches #method.threshold. It is _unchanged_ if its whole interval lies within
    #method.threshold, and _suspect_ if it is unproven but its whole interval is beyond 1.5× slower (its estimate
    beyond 2×, where there is no interval). The rest are _inconclusive_: a change could hide there. _Lost_ cases
    failed or are missing in the candidate.
  ]
  entry[Geomean][
    The geometric mean of the speedups of all paired cases of one metric, significant or not. Gains and losses cancel
    in it, so it is no substitute for the counts.
  ]
}

#let conventions = if method.conventions != () { entry[Rates][#method.conventions.map(breakable).join(" ")] }

#block(grid(columns: (72pt, 1fr), row-gutter: 9pt, ..entries, ..conventions))

// Every regression, worst first, and the cases that were lost or gained.

#import "common.typ": *
#import "tables.typ": whole-table

#let section = data.regressions

#if data.summary.verdict != none [
  = Regressions <regressions>

  #block(sticky: section.tables != (), if section.count == 0 [No case regressed.] else {
    let has(name) = section.tables.any(source => source.rows.any(row => row.tone == name))
    muted[
      A regression is a change for the worse of at least #data.appendix.method.threshold that is unlikely to be
      chance.#if not data.brief [ Each group's table has the _p_-values.]
      #if has("suspect") [Cases marked ▽ are _suspect_: not proven, but too large to wave through.]
    ]
  })

  // Page one is sure to have room for three.
  #let candidates = data.summary.candidates
  #if candidates != none and candidates.total > 3 { whole-table(candidates) }
  #section.tables.map(whole-table).join()
  #if section.samples != none { titled-figure(section.samples, above: 18pt) }
]

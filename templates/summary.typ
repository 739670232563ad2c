// Page one. Its fixed parts are measured, and the tables get as many rows as the rest holds.

#import "common.typ": *
#import "tables.typ": *
#import "sign-off.typ": fits-page-one, sign-off-table

#let summary = data.summary
#let verdict = summary.verdict
#let gap = 14pt

#let masthead = {
  let eyebrow = text(size: 8pt, weight: strong-weight, tracking: 0.08em, fill: theme.muted, upper(theme.eyebrow))
  let words = {
    block(below: 9pt, eyebrow + if data.date != none { h(1em) + small(data.date) })
    let length = document-title.len()
    show title: set text(size: if length > 80 { 14pt } else if length > 44 { 17pt } else { 23pt }, weight: strong-weight, fill: theme.accent)
    show title: set block(above: 0pt, below: 9pt)
    // Labels such as `after` and `before` must not read as part of the phrase.
    let labels = if data.title == none { (summary.candidate, summary.baseline).filter(label => label != none) } else { (data.title,) }
    title(labels.map(breakable).join(text(weight: "regular", fill: theme.muted)[ against ]))
    let facts = (if data.title != none { summary.subject }, summary.scope, if verdict != none { verdict.basis })
    block(above: 0pt, muted(breakable(facts.filter(fact => fact not in (none, "")).join(" · "))))
  }
  if data.logo == none { words } else {
    let logo = box(width: 110pt, height: 40pt, align(right, context {
      let natural = measure(image(data.logo))
      let size = if natural.width / natural.height > 110 / 40 { (width: 110pt) } else { (height: 40pt) }
      image(data.logo, alt: "Logo", ..size)
    }))
    grid(columns: (1fr, auto), column-gutter: 14pt, words, logo)
  }
  if data.note != () { block(above: 8pt, emph(data.note.map(breakable).join(linebreak()))) }
}

#let panel(colour, body) = block(
  width: 100%,
  above: gap,
  below: 0pt,
  fill: colour.lighten(93%),
  stroke: (left: 3pt + colour),
  inset: (left: 13pt, right: 12pt, y: 11pt),
  body,
)

#let banner = if verdict == none {
  panel(theme.unchanged, {
    show heading: set block(above: 0pt, below: 8pt)
    [#heading(outlined: false, bookmarked: true)[One run, described] <summary>]
    [There is no baseline, so nothing is judged. Name two runs to compare them.]
  })
} else {
  let look = tone(if not summary.gate.passed and verdict.word != "mixed" { "regressed" } else { verdict.word })
  panel(if summary.gate.passed and verdict.word in ("regressed", "mixed") { theme.suspect } else { look.fill }, {
    show heading: set block(above: 0pt, below: 11pt)
    show heading: set text(size: 16pt, fill: if look.mark == none { theme.ink } else { look.ink })
    let headline = if summary.candidates == none { verdict.headline } else { verdict.candidate + " – " + verdict.headline }
    [#heading(outlined: false, bookmarked: true, breakable(headline)) <summary>]
    set text(size: 10pt)
    par(breakable(verdict.sentence))
    for sentence in (verdict.shared, verdict.history) {
      if sentence not in (none, "") { block(above: 7pt, breakable(sentence)) }
    }
    let (passed, reasons, decision) = summary.gate
    if reasons.len() > 4 { reasons = (..reasons.slice(0, 3), "and " + count(reasons.len() - 3) + " more reasons") }
    block(above: 9pt, text(size: theme.text-size, {
      if decision == "pass" [*✓ The gate passes.*] else if passed [*? The run is doubtful:* #breakable(reasons.join("; ")).] else [*✗ The gate fails:* #breakable(reasons.join("; ")).]
    }))
  })
}

#let big(body, fill: theme.ink) = text(size: 19pt, weight: strong-weight, fill: fill, body)

#let geomean-figure(mean) = stack(
  spacing: 6pt,
  // Beyond 2× the words would only repeat the number.
  [#big(mean.factor) #h(2pt) #if mean.speedup > 2 { mean.direction } else { mean.change }],
  text(size: theme.table-size)[geometric-mean speedup],
  small[in #breakable(mean.metric), over #mean.cases],
  small(if mean.interval == none [no interval is possible] else [#data.level interval #mean.interval#if mean.provisional [, provisional]]),
)

#let tally-figures(tallies, width) = {
  let tally-figure(tally) = {
    let look = tone(tally.tone)
    let fill = if tally.number == 0 { theme.unchanged } else if look.mark == none { theme.ink } else { look.ink }
    let swatch = box(width: 5.5pt, height: 5.5pt, fill: look.fill)
    let number = text(size: if tallies.len() > 5 { 15pt } else { 19pt }, weight: strong-weight, fill: fill, tally.count)
    // A bare percentage beside "slower" would read as the size of a slowdown.
    let share = if tally.number == 0 { hide[0] } else if tallies.len() > 6 { tally.share } else [#tally.share of cases]
    stack(spacing: 6pt, box(height: 12.5pt, align(bottom, number)), [#swatch #text(size: theme.table-size, tally.label)], small(share))
  }
  stack(dir: ltr, spacing: 1fr, ..tallies.map(tally-figure))
  block(above: 7pt, tally-bar(tallies, width, 6pt, gap: 1.2pt))
}

#let key-figures = block(above: gap + 3pt, below: 0pt, if verdict == none {
  grid(columns: summary.facts.map(_ => 1fr), ..summary.facts.map(fact => stack(spacing: 6pt, big(fact.count), small(fact.label))))
} else {
  let tally-width = 315pt
  let means = verdict.geomeans
  grid(
    columns: (1fr, tally-width),
    column-gutter: 12pt,
    if means == () { stack(spacing: 6pt, big[–], small[No geometric mean is possible]) } else { geomean-figure(means.first()) },
    tally-figures(verdict.tallies, tally-width),
  )
  if means.len() > 1 {
    let other(mean) = [#breakable(mean.metric) #strong(mean.factor) #muted[(#mean.change, #mean.cases)]]
    let more = if means.len() > 5 [; #(means.len() - 5) more in report.json]
    block(above: 9pt, text(size: theme.table-size)[#muted[Other geomeans:] #means.slice(1, calc.min(5, means.len())).map(other).join[; ]#more])
  }
})

// The end of a path says the most, and the appendix has all of it.
#let clipped-path(path) = if path == none or path.len() <= 48 { path } else {
  let clusters = path.clusters()
  "…" + clusters.slice(calc.max(0, clusters.len() - 44)).join()
}

#let cautions = if summary.cautions != () {
  // One of each kind, so that a flood of one cannot hide another.
  let kinds = summary.cautions.dedup(key: caution => caution.code)
  let shown = kinds.slice(0, calc.min(4, kinds.len()))
  let more = summary.cautions.len() - shown.len()
  block(width: 100%, above: gap, below: 0pt, fill: theme.suspect.lighten(88%), inset: (x: 10pt, y: 8pt), {
    set text(size: theme.table-size)
    set par(leading: 0.5em)
    grid(
      columns: (auto, 1fr),
      column-gutter: 10pt,
      text(weight: strong-weight, fill: tones.suspect.ink)[Caution],
      stack(spacing: 6pt, ..shown.map(warning => warning-text(warning + (place: clipped-path(warning.place)))), ..if more > 0 { (linked("warnings", muted[#count(more) more in the appendix.]),) }),
    )
  })
}

#let machines = block(above: gap, below: 0pt, width: 100%, stroke: (y: 0.3pt + theme.rule), inset: (y: 7pt), grid(
  columns: (auto, 1fr),
  column-gutter: 10pt,
  linked("specs", muted(summary.machine.key)),
  breakable(summary.machine.value),
))

#let upper-parts = (masthead, banner, key-figures, machines + cautions)
#let lower-parts = (
  ..(summary.trend, summary.histogram).filter(figure => figure != none).map(figure => titled-figure(figure, above: gap + 2pt)),
  ..if fits-page-one { (sign-off-table,) },
)

// How many rows of each table fit. The first table leads, but never crowds the others out, and
// none grows longer than a hurried reader will read.
#let share-rows(tables, room) = {
  let taken = tables.map(_ => 0)
  for (first, others) in ((3, 0), (3, 2), (8, 3), (12, 5), (if tables.len() == 1 { 24 } else { 12 }, 8)) {
    for (at, source) in tables.enumerate() {
      while taken.at(at) < calc.min(source.rows.len(), if at == 0 { first } else { others }) {
        let cost = source.heights.at(taken.at(at)) + if taken.at(at) == 0 { source.head-height + table-gap } else { 0pt }
        // The worst cases are shown whatever else there is; the page shrinks to make room for them.
        if cost > room and (at > 0 or taken.first() >= 3) { break }
        room -= cost
        taken.at(at) += 1
      }
    }
  }
  taken
}

#context {
  let page-of(parts, air: 0pt) = block(width: text-width, breakable: false, parts.join(v(air)))
  let tables = (summary.candidates, ..summary.highlights).filter(source => source != none)
  let tables = tables.map(measured.with(row-height: theme.row-height + 1.6pt))
  let fixed = measure(page-of(upper-parts + lower-parts)).height
  let room = text-height - fixed - 30pt
  let shown = tables.zip(share-rows(tables, room)).filter(((_, taken)) => taken > 0)
  let parts = upper-parts + shown.map(((source, taken)) => table-part(source, to: taken, shown: taken)) + lower-parts

  let height = fixed + shown.map(((source, taken)) => table-gap + source.head-height + source.heights.slice(0, taken).sum()).sum(default: 0pt)
  if height > text-height {
    align(center, scale(text-height / height * 100%, reflow: true, align(left, page-of(parts))))
  } else {
    page-of(parts, air: calc.min(12pt, (text-height - height) / parts.len()))
  }
}

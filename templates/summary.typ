// Page one. Its fixed parts are measured, the tables get their rows, and a figure gets what is left.

#import "common.typ": *
#import "links.typ": with-link
#import "grid.typ": matrix-grid
#import "tables.typ": *
#import "sign-off.typ": fits-page-one, sign-off-table

#let summary = data.summary
#let verdict = summary.verdict
#let gap = 14pt
// The column of keys, as in "Machine".
#let key-width = 68pt

#let fact-text(fact) = with-link(fact.value, fact, style: message)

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

#let banner = {
  let look = tone(summary.banner.tone)
  let headline = summary.banner.headline
  panel(look.fill, {
    show heading: set block(above: 0pt, below: 11pt)
    show heading: set text(size: if headline.len() > 110 { 13pt } else { 16pt }, fill: if look.mark == none { theme.ink } else { look.ink })
    show heading: set par(leading: 0.5em)
    [#heading(outlined: false, bookmarked: true, breakable(headline)) <summary>]
    set par(leading: 0.5em)
    let last = summary.banner.facts.len() - 1
    grid(columns: (key-width - 13pt, 1fr), row-gutter: 7.5pt, ..for (at, fact) in summary.banner.facts.enumerate() {
      (muted(fact.key), text(weight: if at == last { strong-weight } else { "regular" }, fact-text(fact)))
    })
  })
}

#let big(body, fill: theme.ink) = text(size: 18pt, weight: strong-weight, fill: fill, body)

// A number in large type, with what it is.
#let geomean-figure(number) = stack(
  spacing: 6pt,
  big(number.value, fill: tone(number.tone).ink),
  text(size: theme.table-size, breakable(number.label)),
  ..number.details.map(line => small(breakable(line))),
)

#let tally-figures(tallies, width) = {
  let entry(tally) = {
    let look = tone(tally.tone)
    let swatch = box(width: 5.5pt, height: 5.5pt, fill: look.fill)
    (align(right, text(weight: strong-weight, fill: if look.mark == none { theme.ink } else { look.ink }, tally.count)), [#swatch #tally.label])
  }
  tally-bar(tallies, width, 9pt, gap: 1.2pt)
  block(above: 8pt, grid(columns: 2, column-gutter: 6pt, row-gutter: 5.5pt, ..tallies.map(entry).flatten()))
}

#let key-figures = if summary.numbers != () or summary.tallies != () {
  let tally-width = 140pt
  block(above: gap + 3pt, below: 0pt, grid(
    columns: summary.numbers.map(_ => 1fr) + if summary.tallies != () { (tally-width,) },
    column-gutter: 12pt,
    ..summary.numbers.map(geomean-figure),
    ..if summary.tallies != () { (tally-figures(summary.tallies, tally-width),) },
  ))
}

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
  columns: (key-width, 1fr),
  row-gutter: 7pt,
  ..for fact in summary.circumstances { (linked("specs", muted(fact.key)), fact-text(fact)) },
))

// A matrix's grid or a ranking's entries.
#let overview = summary.blocks.map(it => if it.kind == "grid" { matrix-grid(it) } else { titled-figure(it, above: gap + 2pt) })

#let upper-parts = (masthead, banner, overview.join() + key-figures, machines + cautions)
#let lower-parts = if fits-page-one { (sign-off-table,) } else { () }

// How many rows of each table fit. The first table leads, but never crowds the others out.
#let share-rows(tables, room) = {
  let taken = tables.map(_ => 0)
  for (first, others) in ((3, 0), (3, 2), (5, 4), (calc.inf, calc.inf)) {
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
  let tables = tables.map(measured.with(row-height: theme.row-height + 1pt))
  let height = measure(page-of(upper-parts + lower-parts)).height
  let shown = tables.zip(share-rows(tables, text-height - height - 10pt)).filter(((_, taken)) => taken > 0)
  let parts = upper-parts + shown.map(((source, taken)) => table-part(source, to: taken, shown: taken))
  height += shown.map(((source, taken)) => table-gap + source.head-height + source.heights.slice(0, taken).sum()).sum(default: 0pt)

  for figure in summary.figures {
    let part = titled-figure(figure, above: gap + 2pt)
    let needed = measure(part, width: text-width).height + gap + 2pt
    if height + needed < text-height {
      parts.push(part)
      height += needed
      break
    }
  }
  parts += lower-parts
  if height > text-height {
    align(center, scale(text-height / height * 100%, reflow: true, align(left, page-of(parts))))
  } else {
    page-of(parts, air: calc.min(10pt, (text-height - height) / parts.len()))
  }
}

// Tables with fixed columns and rows. Typst sets those much faster, and their heights are then
// known, so that pages can be filled exactly. What runs for each row uses loops and constants,
// because Typst hashes a closure, with all that it captures, each time one is made.

#import "common.typ": *
#import "links.typ": with-link

#let cap-height = 0.66 * theme.table-size
#let table-gap = 9pt
#let omission-height = 13pt

#let in-table-style(body) = {
  set text(size: theme.table-size)
  set par(leading: 0.5em)
  body
}

// A name on the left and numbers on the right, under a head that repeats on each page.
#let ruled-table(widths, heights, heads, rows, align: right, row-height: theme.row-height) = {
  let padding = (row-height - cap-height) / 2
  block(above: table-gap, below: 0pt, breakable: rows.len() > 5, in-table-style(table(
    columns: widths,
    rows: heights,
    align: (left, ..(align,) * (widths.len() - 1)),
    inset: (top: padding, bottom: padding - 0.1pt, left: 0pt, right: if align == left { 4pt } else { 0pt }),
    stroke: (x: none, top: none, bottom: 0.3pt + theme.rule),
    table.header(
      ..for head in heads { (table.cell(inset: (top: padding + 2.5pt, bottom: padding + 0.4pt), head),) },
      table.hline(stroke: 0.6pt + theme.ink),
    ),
    ..rows.flatten(),
  )))
}

// The height of a row that begins with `body`. Only one that might wrap is measured, which needs a context.
#let height-of(body, bytes, width, least: theme.row-height) = {
  if bytes * 0.62 * theme.table-size < width { return least }
  least - cap-height + measure(in-table-style(body), width: width).height
}

// Each kind's least width in characters, so that the tables of one report line up.
#let least-characters = (value: 8, change: 11, range: 12, number: 6, text: 6)

#let name-bytes(row) = if row.note != none { calc.inf } else {
  row.label.len() + if row.place != none { row.place.len() + 2 } else { 0 }
}

// Columns spread out where short names would leave a gulf for the eye to cross.
#let column-widths(source) = {
  let widths = source.columns.map(column => {
    let characters = calc.max(least-characters.at(column.kind), column.characters, column.head.clusters().len())
    (characters * 0.48 + 1.1) * theme.table-size
  })
  let longest = calc.min(200, calc.max(28, source.title.len() + 10, ..source.rows.map(name-bytes)))
  let spare = text-width - widths.sum() - longest * 0.56 * theme.table-size
  widths = widths.map(width => width + calc.max(0pt, calc.min(20pt, spare / widths.len())))
  (text-width - widths.sum(), ..widths)
}

// The width at which the places line up after the labels, if every row then stays on one line.
#let label-width(source, width) = {
  if source.rows.any(row => row.place == none or row.label.len() + row.place.len() > 100) { return }
  let widest(key, size) = calc.max(..source.rows.map(row => row.at(key)).dedup().map(string => {
    measure(text(size: size, string)).width
  }))
  let labels = widest("label", theme.table-size) + 7pt
  let room = width - widest("place", theme.small-size) - 1pt
  // Coarse steps let neighbouring tables line up too.
  if labels < room { calc.min(room, calc.ceil(labels / 24pt) * 24pt) }
}

#let name-cell(row, label-width) = {
  linked(row.anchor, if label-width != none { box(width: label-width, row.label) + small(row.place) } else {
    breakable(row.label)
    // A short place moves to the next line whole.
    if row.place != none { "\u{2002}" + small(if row.place.len() < 56 { box(row.place) } else { breakable(row.place) }) }
  })
  if row.note != none { linebreak() + muted(emph(with-link(row.note, row))) }
}

// Narrow units are padded to the width of `ms`, so that the digits before them line up.
#let unit-padding = ("s": 0.829em, "µs": 0.267em, "ns": 0.282em, "ps": 0.274em)

#let cells(row, kinds) = for (string, kind) in row.cells.zip(kinds) {
  if kind == "change" {
    let look = tone(row.tone)
    (text(fill: look.ink, weight: strong-weight, if row.tone == "suspect" { look.mark + " " } + string),)
  } else if kind == "value" {
    let cell = string
    for (unit, padding) in unit-padding { if string.ends-with(" " + unit) { cell = [#string#h(padding)] } }
    (cell,)
  } else if kind == "text" { (if "link" in row { with-link(string, row) } else { string },) } else { (muted(kerning: false, string),) }
}

#let head(source, remark) = {
  let look = tone(source.tone)
  text(fill: look.ink, weight: strong-weight, {
    if look.mark != none { look.mark + h(0.35em) }
    breakable(source.title)
  })
  h(0.6em) + muted(remark)
}

// A table of the document's data with its measurements. This needs a context.
#let measured(source, row-height: theme.row-height) = {
  let widths = column-widths(source)
  let width = widths.first()
  let label-width = label-width(source, width)
  let (names, heights) = ((), ())
  for row in source.rows {
    names.push(name-cell(row, label-width))
    let fits = label-width != none and row.note == none
    // A link is empty in Typst's first pass, and a height that came late would cost further passes.
    heights.push(if fits { row-height } else {
      height-of(name-cell(row + (anchor: none), label-width), name-bytes(row), width, least: row-height)
    })
  }
  source + (
    widths: widths,
    names: names,
    row-height: row-height,
    head-height: height-of(head(source, "0,000 of 00,000"), source.title.len() + 16, width, least: row-height + 3pt),
    heights: heights,
  )
}

// Rows `from` to `to` of a measured table, of which the document shows `shown` in all.
#let table-part(source, from: 0, to: none, shown: none) = {
  let shown = if shown == none { source.rows.len() } else { shown }
  let remark = if from > 0 { "continued" } else if shown < source.total {
    count(shown) + " of " + count(source.total)
  } else if source.tone != none { count(source.total) }
  let kinds = source.columns.map(column => column.kind)
  ruled-table(
    source.widths,
    (source.head-height, ..source.heights.slice(from, to)),
    (head(source, remark), ..for column in source.columns { (muted(column.head),) }),
    for (row, name) in source.rows.zip(source.names).slice(from, to) { (name, ..cells(row, kinds)) },
    row-height: source.row-height,
  )
}

// Says how many rows a table leaves out, and where they are.
#let omission(source) = if source.rows.len() < source.total {
  let more = count(source.total - source.rows.len())
  block(above: 0pt, below: 0pt, height: omission-height, align(bottom, small(
    more + " more are in the attached report.json; --all-cases lists them here.",
  )))
}

#let whole-table(source) = context {
  table-part(measured(source))
  omission(source)
}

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

// An `m` is wider than other letters, and a character of three bytes is usually twice as wide.
#let head-characters(head) = calc.max(head.clusters().len() + head.matches("m").len() * 0.7, head.len() * 0.72)

// Columns spread out where short names would leave a gulf for the eye to cross. Heads wrap where they would leave the
// names no room.
#let column-widths(source) = {
  let width-of(characters) = (characters * 0.48 + 1.1) * theme.table-size
  let of-cells = source.columns.map(column => width-of(calc.max(least-characters.at(column.kind), column.characters)))
  let of-heads = source.columns.map(column => width-of(head-characters(column.head)))
  let widths = of-cells.zip(of-heads).map(both => calc.max(..both))
  let room = 0.72 * text-width
  if widths.sum() > room {
    widths = of-cells.zip(of-heads).map(((cells, head)) => calc.max(cells, calc.min(head, room / widths.len())))
  }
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
    // A short place moves to the next line whole, and a long one starts there.
    if row.place != none {
      if row.place.len() < 56 { "\u{2002}" + small(box(row.place)) } else { linebreak() + small(breakable(row.place)) }
    }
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

// The head of a column, and the height that it needs.
#let column-head(column, width) = {
  if (head-characters(column.head) * 0.48 + 1) * theme.table-size <= width { return (muted(column.head), 0pt) }
  let body = pad(left: 4pt, muted(in-pieces(column.head)))
  (body, height-of(body, calc.inf, width, least: 0pt))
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
  let heads = source.columns.zip(widths.slice(1)).map(pair => column-head(..pair))
  let title-height = height-of(head(source, "0,000 of 00,000"), source.title.len() + 16, width, least: 0pt)
  source + (
    heads: heads.map(array.first),
    widths: widths,
    names: names,
    row-height: row-height,
    head-height: row-height + 3pt + calc.max(title-height, ..heads.map(array.last)),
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
    (head(source, remark), ..source.heads),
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

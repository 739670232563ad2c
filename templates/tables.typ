// Tables with fixed columns and rows. Typst sets those much faster, and their heights are then
// known, so that pages can be filled exactly. Everything here needs a context.

#import "common.typ": *

#let head-height = theme.row-height + 3pt
#let cell-top = (theme.row-height - 0.66 * theme.table-size) / 2
#let table-gap = 9pt

// Each kind's least width in characters, so that the tables of one report line up.
#let least-characters = (value: 8, change: 12, range: 14, number: 6, text: 6)

#let column-widths(source) = {
  let widths = source.columns.map(column => {
    let characters = calc.max(least-characters.at(column.kind), column.characters, column.head.clusters().len())
    (characters * 0.49 + 1.1) * theme.table-size
  })
  (text-width - widths.sum(), ..widths)
}

#let name-cell(row) = {
  linked(row.anchor, {
    breakable(row.label)
    if row.place != none { h(0.7em, weak: true) + muted(breakable(row.place)) }
  })
  if row.note != none { linebreak() + muted(emph(breakable(row.note))) }
}

#let in-table-style(body) = {
  set text(size: theme.table-size)
  set par(leading: 0.5em)
  body
}

// Only a name that might wrap is measured.
#let height-of(body, length, width, least: theme.row-height) = if length * 0.62 * theme.table-size < width { least } else {
  least - 0.66 * theme.table-size + measure(in-table-style(body), width: width - 4pt).height
}

#let row-heights(source) = {
  let width = column-widths(source).first()
  source.rows.map(row => {
    let length = if row.note != none { calc.inf } else { row.label.len() + if row.place != none { row.place.len() + 2 } else { 0 } }
    height-of(name-cell(row), length, width)
  })
}

// Narrow units are padded to the width of `ms`, so that the digits before them line up.
#let unit-padding = ("s": 0.829em, "µs": 0.267em, "ns": 0.282em, "ps": 0.274em)

#let cell(string, kind, row-tone) = if kind == "change" {
  text(fill: row-tone.ink, weight: strong-weight, if row-tone == tones.suspect { row-tone.mark + " " } + string)
} else if kind == "value" {
  let padding = unit-padding.at(string.split(" ").last(), default: none)
  if padding == none { string } else { [#string#h(padding)] }
} else if kind == "text" { string } else { muted(string) }

#let head(source, shown, remark) = {
  let look = tone(source.tone)
  text(fill: look.ink, weight: strong-weight, {
    if look.mark != none { text(size: 0.8em, baseline: -0.06em, look.mark) + h(0.4em) }
    breakable(source.title)
  })
  h(0.6em)
  muted(if remark != none { remark } else if shown < source.total { count(shown) + " of " + count(source.total) } else { count(source.total) })
}

// A name on the left and numbers on the right, under a head that repeats on each page.
#let ruled-table(widths, heights, heads, rows, align: right) = block(
  above: table-gap,
  below: 0pt,
  breakable: rows.len() > 5,
  in-table-style(table(
    columns: widths,
    rows: heights,
    align: (x, _) => if x == 0 { left } else { align },
    inset: (x, y) => (
      top: if y == 0 { cell-top + 2.5pt } else { cell-top },
      bottom: if y == 0 { cell-top + 0.4pt } else { cell-top - 0.1pt },
      right: if x == 0 or align == left { 4pt } else { 0pt },
      left: 0pt,
    ),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + theme.ink } else { 0.3pt + theme.rule }),
    table.header(..heads),
    ..rows.flatten(),
  )),
)

#let title-height(source) = {
  height-of(head(source, source.total, "continued"), source.title.len() + 12, column-widths(source).first(), least: head-height)
}

// Rows `from` to `to` of a table, of which the document shows `shown` in all.
#let table-part(source, heights, from: 0, to: none, shown: none) = {
  let kinds = source.columns.map(column => column.kind)
  let cells(row) = {
    let look = tone(row.tone)
    (name-cell(row), ..row.cells.zip(kinds).map(((string, kind)) => cell(string, kind, look)))
  }
  ruled-table(
    column-widths(source),
    (title-height(source), ..heights.slice(from, to)),
    (
      head(source, if shown == none { source.rows.len() } else { shown }, if from > 0 { "continued" }),
      ..source.columns.map(column => muted(column.head)),
    ),
    source.rows.slice(from, to).map(cells),
  )
}

#let omission-height = 13pt

// Says how many rows a table leaves out, and where they are.
#let omission(source) = if source.rows.len() < source.total {
  let more = count(source.total - source.rows.len())
  block(above: 0pt, below: 0pt, height: omission-height, align(bottom, small(
    more + " more are in the attached report.json and in the CSV output; --all-cases lists them here.",
  )))
}

#let whole-table(source) = context {
  table-part(source, row-heights(source))
  omission(source)
}

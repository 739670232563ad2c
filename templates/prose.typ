// Lays out the passages of the team's own text.

#import "common.typ": *

#let span(it) = if it.ends_line { linebreak() } else {
  let body = breakable(it.text)
  if it.code { body = text(font: theme.mono-font, size: 0.86em, features: (calt: 0), body) }
  if it.strong { body = strong(body) }
  if it.emphasis { body = emph(body) }
  if it.struck { body = strike(body) }
  if it.link == none { body } else { link(it.link, underline(offset: 1.5pt, stroke: 0.4pt + theme.muted, body)) }
}

#let spans(all) = all.map(span).join() + []

#let prose-table(it) = table(
  columns: it.columns.len(),
  align: it.columns.map(side => (left: left, center: center, right: right).at(side)),
  inset: (x, _) => (y: 4pt, left: if x == 0 { 0pt } else { 7pt }, right: if x + 1 == it.columns.len() { 0pt } else { 7pt }),
  stroke: (x: none, top: none, bottom: 0.3pt + theme.rule),
  table.header(..it.rows.first().map(cell => strong(spans(cell))), table.hline(stroke: 0.6pt + theme.ink)),
  ..it.rows.slice(1).join(default: ()).map(spans),
)

// Its spaces are kept, and a long line wraps.
#let code-lines(lines) = block(width: 100%, inset: 7pt, fill: theme.rule.lighten(70%), {
  set text(font: theme.mono-font, size: 7.6pt, features: (calt: 0))
  lines.map(line => breakable(line.replace("  ", "\u{a0} "))).join(linebreak())
})

#let passages(all) = for it in all {
  if it.kind == "heading" {
    if it.level <= 2 { heading(level: 2, outlined: false, spans(it.spans)) } else {
      block(above: 14pt, below: 7pt, sticky: true, strong(spans(it.spans)))
    }
  } else if it.kind == "paragraph" { par(spans(it.spans)) } else if it.kind == "quote" {
    block(stroke: (left: 1.5pt + theme.rule), inset: (left: 10pt, y: 2pt), passages(it.passages))
  } else if it.kind == "list" {
    let items = it.items.map(item => passages(item) + [])
    if it.start == none { list(spacing: 7pt, ..items) } else { enum(spacing: 7pt, start: it.start, ..items) }
  } else if it.kind == "code" { code-lines(it.lines) } else if it.kind == "table" { prose-table(it) }
}

#let commentary(anchor) = for section in data.sections {
  if section.id != "commentary" { continue }
  [#heading(section.title)#label(anchor)]
  for it in section.blocks { passages(it.passages) }
}

// It ends a document whose templates give it no place.
#let unplaced-commentary = if customised { context if query(<commentary>) == () { commentary("unplaced-commentary") } }

// The cells of a matrix: a tile for each, which links to its pages.

#import "common.typ": *

#let tile(it, is-dense) = if it == none { table.cell(align: center + horizon, small[not run]) } else {
  let look = tone(it.tone)
  let word = box(text(weight: strong-weight, fill: if look.mark == none { theme.ink } else { look.ink }, {
    if look.mark != none { look.mark + h(0.3em) }
    it.word
  }))
  let is-absent = it.tone == "removed"
  let counts = it.counts.split(", ").map(part => if part.len() < 16 { box(part) } else { part }).join(", ")
  table.cell(
    fill: if not is-absent { look.fill.lighten(if look.mark == none { 91% } else { 85% }) },
    stroke: if is-absent { (paint: theme.ink, thickness: 0.6pt, dash: "dashed") },
    linked(it.anchor, {
      if it.name != none { text(weight: strong-weight, breakable(it.name)) + linebreak() }
      if is-dense [#word #box(it.geomean) #h(0.3em) #muted(counts)] else {
        [#word #h(0.5em) #it.geomean] + linebreak() + counts
        if it.note != none { linebreak() + muted(message(it.note)) }
      }
    }),
  )
}

#let matrix-grid(source) = block(above: 16pt, below: 0pt, breakable: false, {
  block(below: 6pt, text(weight: strong-weight, breakable(source.title)) + h(0.6em) + small(breakable(source.legend)))
  set text(size: if source.is_dense { theme.small-size - 0.5pt } else { theme.table-size + 0.5pt })
  set par(leading: 0.5em)
  let across = source.rows.first().tiles.len()
  let has-heads = source.columns != ()
  let head(body, ..rest) = table.cell(..rest, text(weight: strong-weight, breakable(body)))
  table(
    columns: if has-heads { (auto,) } + (1fr,) * across,
    gutter: 2pt,
    stroke: none,
    inset: if source.is_dense { (x: 3.5pt, y: 4pt) } else { 6.5pt },
    ..if has-heads { (table.header([], ..source.columns.map(head.with(inset: (y: 2pt)))),) },
    ..for row in source.rows {
      if has-heads { (head(row.head, align: horizon, inset: (left: 0pt)),) }
      row.tiles.map(it => tile(it, source.is_dense))
    },
  )
})

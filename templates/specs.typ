// The runs' specifications side by side, with the differences marked.

#import "blocks.typ": *
#import "tables.typ": ruled-table

#let (runs, lines) = blocks-of("specs", "specs").at(0, default: (runs: (), lines: ()))
#let absent = muted[not recorded]

// More runs than this do not fit side by side, and each value lists its runs instead.
#let side-by-side = runs.len() <= 4

#let values(line) = if side-by-side { line.values.map(value => if value == none { absent } else { breakable(value) }) } else {
  let distinct = line.values.dedup()
  let entry(value) = {
    if value == none { absent } else { breakable(value) }
    let holders = runs.zip(line.values).filter(((_, other)) => other == value).map(pair => pair.first())
    if distinct.len() > 1 { h(0.6em) + text(weight: "regular", muted(breakable(holders.join(", ")))) }
  }
  (distinct.map(entry).join(linebreak()),)
}

#let row(line, at) = {
  let opens-section = at == 0 or lines.at(at - 1).section != line.section
  let cells = (breakable(line.key) + if line.differs [ ≠], ..values(line))
  let marked(body) = table.cell(fill: theme.suspect.lighten(85%), strong(body))
  (if opens-section { muted(breakable(line.section)) } else [], ..if line.differs { cells.map(marked) } else { cells })
}

#block(breakable: lines.len() > 24, above: 28pt)[
  #let section = section-named("specs")
  #section-heading(section)

  #if lines == () { lay-out(section.blocks.first(), sticky: false) } else {
    let heads = if side-by-side { runs } else { ("All " + str(runs.len()) + " runs",) }
    ruled-table(
      (62pt, 100pt, ..heads.map(_ => (text-width - 162pt) / heads.len())),
      auto,
      ([], if lines.any(line => line.differs) { muted[≠ differs] } else [], ..heads.map(head => strong(breakable(head)))),
      lines.enumerate().map(((at, line)) => row(line, at)),
      align: left,
    )
  }
]

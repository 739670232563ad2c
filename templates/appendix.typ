// The record: method, settings, inputs, warnings and full names.

#import "common.typ": *

#let appendix = data.appendix

= Appendix <appendix>

#set text(size: theme.table-size)
#show heading.where(level: 2): set heading(outlined: false, bookmarked: true)

#if not data.brief [
  == Method
  #include "method.typ"
]

#block(breakable: appendix.inputs.len() > 6, above: 18pt)[
  == Settings and inputs

  #let setting((key, value)) = [#box(muted(key)) #breakable(value)]
  #let input(run) = (
    strong(breakable(run.label)),
    [#breakable(run.facts) \ #muted[SHA-256] #text(font: theme.mono-font, size: 7pt, run.digest)],
  )
  #grid(
    columns: (if appendix.inputs.any(run => run.label.len() > 14) { 130pt } else { 66pt }, 1fr),
    column-gutter: 6pt,
    row-gutter: 9pt,
    strong[Program], [perfpress #data.version. Every number is also in `report.json`, which is attached to this PDF.],
    strong[Settings], appendix.settings.map(setting).join[ #muted[·] ],
    ..appendix.inputs.map(input).flatten(),
  )
]

#if appendix.warnings != () [
  == Warnings <warnings>

  #for warning in appendix.warnings {
    block(spacing: 9pt, breakable: false, grid(
      columns: (100pt, 1fr),
      column-gutter: 6pt,
      text(font: theme.mono-font, size: 7.2pt, fill: if warning.severity == "note" { theme.muted } else { tones.suspect.ink }, warning.code),
      warning-text(warning),
    ))
  }
  #if appendix.more_warnings > 0 { muted[#count(appendix.more_warnings) more are in report.json.] }
]

// The type shrinks until the longest name fits on a line, since a name that wraps cannot be copied whole.
#let name-list(list) = {
  let advance = 0.6
  let longest = calc.max(1, ..list.names.map(name => name.len()))
  let columns = if list.names.len() < 8 { 1 } else { calc.clamp(calc.floor(text-width / (6.6pt * advance * (longest + 2))), 1, 4) }
  let size = calc.max(5.2pt, calc.min(7pt, text-width / columns / (advance * (longest + 1))))
  let fits(name) = name.len() * advance * size < text-width
  let lines(names) = names.map(name => if fits(name) { name } else { name.clusters().chunks(16).map(chunk => box(chunk.join())).join() })
  set text(font: theme.mono-font, size: size, features: (calt: 0), kerning: false)
  set par(leading: 4pt)
  let chunks = list.names.chunks(calc.ceil(list.names.len() / columns))
  grid(columns: (1fr,) * columns, ..chunks.map(names => lines(names).map(line => [#line]).join(linebreak())))
}

#for list in appendix.names {
  heading(level: 2, breakable(list.title + ": full names"))
  name-list(list)
  if list.total > list.names.len() {
    muted[#count(list.total - list.names.len()) more are in report.json and in the CSV output; `--all-cases` lists them here.]
  }
}

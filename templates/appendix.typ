// The record: method, settings, inputs, warnings and full names.

#import "blocks.typ": *

#let appendix = section-named("appendix")

#let subheading(body) = heading(level: 2, outlined: false, bookmarked: true, body)

#let headings = blocks-of("appendix", "heading").map(it => subheading(it.text))
#let method = if data.brief { () } else { (headings.first() + include "method.typ",) }
#let record = headings.last() + fact-grid(blocks-of("appendix", "facts").last().facts)

#let warnings = for listed in blocks-of("appendix", "warnings") {
  let entries = listed.warnings.map(warning => block(spacing: 9pt, breakable: false, grid(
    columns: (100pt, 1fr),
    column-gutter: 6pt,
    text(font: theme.mono-font, size: 7.2pt, fill: if warning.severity == "note" { theme.muted } else { tones.suspect.ink }, warning.code),
    warning-text(warning),
  )))
  entries.first() = [#subheading[Warnings] <warnings>] + entries.first()
  if listed.more > 0 { entries.last() += muted[#count(listed.more) more are in report.json.] }
  entries
} + ()

// The type shrinks until the longest name fits on a line, since a name that wraps cannot be copied whole.
#let name-list(list) = {
  let advance = 0.6
  let longest = calc.max(1, ..list.names.map(name => name.len()))
  let columns = if list.names.len() < 8 { 1 } else { calc.clamp(calc.floor(text-width / (6.6pt * advance * (longest + 2))), 1, 4) }
  let size = calc.max(5.2pt, calc.min(7pt, text-width / columns / (advance * (longest + 1))))
  let line(name) = if name.len() * advance * size < text-width [#name] else {
    name.clusters().chunks(16).map(chunk => box(chunk.join())).join()
  }
  let slab(names) = {
    set text(font: theme.mono-font, size: size, features: (calt: 0))
    set par(leading: 4pt)
    let cells = names.chunks(calc.ceil(names.len() / columns)).map(names => names.map(line).join(linebreak()))
    block(spacing: 4pt, grid(columns: (1fr,) * columns, ..cells))
  }
  let slabs = list.names.chunks(10 * columns).map(slab)
  slabs.first() = subheading(breakable(list.title + ": full names")) + slabs.first()
  if list.total > list.names.len() {
    slabs.last() += muted[#count(list.total - list.names.len()) more are in report.json; `--all-cases` lists them here.]
  }
  slabs
}

#set text(size: theme.table-size)

// The last parts stick together, so that the report does not end on a nearly empty page.
#context {
  let parts = (..method, record, ..warnings, ..blocks-of("appendix", "names").map(name-list).flatten())
  let (ending, height) = ((), 0pt)
  while parts != () and height < 0.27 * text-height {
    height += measure(parts.last(), width: text-width).height
    if height < 0.7 * text-height { ending.insert(0, parts.pop()) }
  }
  section-heading(appendix)
  parts.join()
  for (at, part) in ending.enumerate() {
    set block(sticky: at + 1 < ending.len(), breakable: false)
    part
  }
}

// Lays out the document's sections, whatever their blocks.

#import "common.typ": *
#import "links.typ": with-link
#import "tables.typ": whole-table

// The section of this id, or none. Loops are used here, since Typst hashes all that a closure is given.
#let section-named(id) = for section in data.sections { if section.id == id { return section } }

// Its blocks of one kind.
#let blocks-of(id, kind) = {
  let section = section-named(id)
  () + if section != none { for it in section.blocks { if it.kind == kind { (it,) } } }
}

#let fact-grid(facts) = block(breakable: facts.len() > 8, grid(
  columns: (if facts.any(fact => fact.key.len() > 14) { 130pt } else { 66pt }, 1fr),
  column-gutter: 6pt,
  row-gutter: 9pt,
  ..facts.map(fact => (strong(breakable(fact.key)), with-link(fact.value, fact, style: message))).flatten(),
))

#let lay-out(it, sticky: true) = if it.kind == "heading" { block(sticky: true, above: 14pt, muted(breakable(it.text))) } else if (
  it.kind == "paragraph"
) { block(sticky: sticky, message(it.text)) } else if it.kind == "aside" {
  block(sticky: sticky, above: 10pt, text(size: theme.table-size, muted(message(it.text))))
} else if it.kind == "facts" { fact-grid(it.facts) } else if it.kind == "table" { whole-table(it) } else if (
  it.kind == "figure"
) { if it.continues { block(above: 8pt, below: 8pt, picture(it)) } else { titled-figure(it, above: 16pt) } }

#let section-heading(section) = [#heading(section.title)#label(section.id)]

// `extra` follows the first block.
#let whole-section(section, extra: none) = if section != none {
  section-heading(section)
  for (at, it) in section.blocks.enumerate() {
    lay-out(it, sticky: at + 1 < section.blocks.len())
    if at == 0 { extra }
  }
}

// Sections that no file places come after the regressions.
#let with-files = ("commentary", "platforms", "regressions", "history", "changes", "causes", "specs", "groups", "models", "quality", "appendix")
#let other-sections = for section in data.sections { if section.id not in with-files { whole-section(section) } }

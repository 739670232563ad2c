// The sections, then each group that has a figure of its own, with its geomean and counts.

#import "blocks.typ": *
#import "tables.typ": *

#heading(outlined: false, bookmarked: true)[Contents]

// The height does not wait for the query, so that Typst's first pass already has the pages right.
#let expected = data.sections.len() + int(data.sign_off.len() > 3)
#context {
  let sections = query(heading.where(level: 1, outlined: true))
  let entry(section) = link(section.location(), box(width: 100%, inset: (y: 4pt), stroke: (bottom: 0.3pt + theme.rule))[
    #section.body #h(1fr) #muted(str(section.location().page()))
  ])
  let columns = sections.map(entry).chunks(calc.max(1, calc.ceil(sections.len() / 3)))
  let height = calc.ceil(calc.max(expected, sections.len()) / 3) * (8pt + 0.66 * theme.text-size)
  block(height: height, grid(columns: columns.map(_ => 1fr), column-gutter: 20pt, ..columns.map(column => stack(..column))))
}

#let (groups, more) = blocks-of("groups", "groups").at(0, default: (groups: (), more: 0))
// The table is made in a context, which hashes all that it uses.
#let groups = () + for group in groups { if group.in_full { (group + (figures: (), tables: ()),) } }
#let compared = data.summary.verdict != none
#let candidate = if data.summary.candidates != none { data.summary.verdict.candidate }

#let number(group, tones) = {
  let total = 0
  for tally in group.tallies { if tally.tone in tones { total += tally.number } }
  if total == 0 { text(fill: theme.unchanged)[–] } else { text(fill: tone(tones.first()).ink, weight: strong-weight, count(total)) }
}

#let results(group) = (
  tally-bar(group.tallies, 62pt, 5.5pt),
  if group.geomean == none [–] else { group.geomean.change },
  number(group, ("regressed", "suspect")),
  number(group, ("improved",)),
)

#let page-of(anchor) = muted(if-labelled(anchor, context str(locate(label(anchor)).page()), [–]))

#if groups != () { context {
  let widths = if compared { (70pt, 70pt, 34pt, 34pt, 32pt, 28pt) } else { (46pt, 36pt) }
  let name-width = text-width - widths.sum()
  let title = strong(if compared [Groups, worst first] else [Groups]) + if candidate != none { h(0.6em) + muted(breakable(candidate)) }
  let heads = if compared { ("Verdicts", "Geometric mean", "Worse", "Better") } + ("Total", "Page")
  v(6pt)
  ruled-table(
    (name-width, ..widths),
    (auto, ..groups.map(group => height-of(breakable(group.title), group.title.len(), name-width))),
    (title, ..heads.map(muted)),
    groups.map(group => (linked(group.anchor, breakable(group.title)), ..if compared { results(group) }, group.cases, page-of(group.anchor))),
  )
} }

#for figure in blocks-of("groups", "figure") {
  block(above: 7pt, text(size: theme.table-size, linked("other-groups")[#figure.title #h(1fr) #page-of("other-groups")]))
}
#if more > 0 {
  block(above: 7pt, small[#count(more) more groups fared no worse than these, and are in the attached report.json.])
}

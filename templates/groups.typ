// Each group's figures and tables.
//
// The pages are filled here and not by Typst: it lays out the stretches between page breaks on
// all cores, and a break after every group would leave half of most pages blank.

#import "blocks.typ": *
#import "tables.typ": *

#let group-gap = 20pt
#let figure-gap = 12pt

// Measurements are exact but for rounding, which must not spill onto another page.
#let page-room = text-height - 2pt

// A piece is what cannot be split: its body, its height, and the gap that precedes it.
#let piece(body, height, gap) = (body: block(above: gap, below: 0pt, breakable: false, body), height: height, gap: gap)
#let text-height-of(body) = measure(body, width: text-width).height

#let result(mean) = if mean != none {
  text(size: theme.table-size)[#muted[geometric mean] #strong(mean.change)]
}

// What stands above a figure: the group's title if it is the first, and the finding.
#let opening(title, mean, finding) = {
  if title != none {
    block(width: 100%, below: 0pt, stroke: (top: 0.6pt + theme.ink), inset: (top: 8pt, right: 135pt), {
      title
      place(top + right, dx: 135pt, dy: 2pt, box(width: 135pt, result(mean)))
    })
  }
  if finding != none { block(above: 7pt, below: 0pt, breakable(finding)) }
}

#let opening-height(title, finding) = {
  // Lines that are surely short all measure alike, and Typst remembers the answer.
  let stand-in(string, limit) = if string == none or string.len() > limit { string } else { "x" }
  let title = if title != none { text(size: 11.5pt, weight: strong-weight, breakable(stand-in(title, 48))) }
  text-height-of(opening(title, none, stand-in(finding, 80)))
}

#let caption(group) = {
  let lines = (..if group.caption != none { (muted(breakable(group.caption)),) }, ..group.notes.map(message))
  if lines != () { block(above: 8pt, below: 0pt, text(size: 9pt, lines.join(linebreak()))) }
}

#let figure-pieces(group) = for (at, figure) in (if group.figures == () { (none,) } else { group.figures }).enumerate() {
  let finding = if figure != none { figure.title }
  let (title, caption) = if at > 0 { (none, none) } else {
    ([#heading(level: 2, outlined: false, bookmarked: true, breakable(group.title))#label(group.anchor)], caption(group))
  }
  let drawing = if figure != none { block(above: 6pt, below: 0pt, picture(figure)) }
  let height = opening-height(if at == 0 { group.title }, finding)
  if figure != none { height += 6pt + figure.height * 1pt }
  if caption != none { height += 8pt + text-height-of(caption) }
  (piece(opening(title, group.geomean, finding) + drawing + caption, height, if at == 0 { group-gap } else { figure-gap }),)
}

// What a table takes beside its rows.
#let overhead(source) = table-gap + source.head-height + if source.rows.len() < source.total { omission-height } else { 0pt }

// How many of the rows to set in the room that is left, with neither end of a table left alone.
#let rows-that-fit(heights, room, is-first) = {
  let fitting = 0
  for height in heights {
    room -= height
    if room < 0pt { break }
    fitting += 1
  }
  if fitting < heights.len() { fitting = calc.min(fitting, heights.len() - 2) }
  if fitting < calc.min(3, heights.len()) and not is-first { 0 } else { calc.max(1, fitting) }
}

#let shown = () + for it in blocks-of("groups", "groups") { for group in it.groups { if group.in_full { (group,) } } }
#let section-gap = 28pt

#block(above: 0pt, below: 0pt, height: 0pt)[#metadata(none) <before-groups>]

// To go on where the earlier sections end costs Typst another pass, so many groups begin a page instead.
#let begins-page = shown.len() > 24
#if begins-page { pagebreak(weak: true) }

#context {
  let ends = if begins-page { (margin.top,) } else { query(<before-groups>).map(it => it.location().position().y) }
  if ends == () or shown == () { return }
  let used = ends.first() - margin.top

  for (at, group) in shown.enumerate() {
    let figures = figure-pieces(group)
    if at == 0 {
      let (body, height) = figures.first()
      figures.first() = piece([= Groups <groups>] + body, measure[= Groups].height + group-gap + height, section-gap)
    }
    let tables = group.tables.map(measured)
    let whole = (figures.map(piece => piece.height + piece.gap) + tables.map(source => overhead(source) + source.heights.sum())).sum()
    // A group stays whole, unless no page holds it or that would leave more than half a page blank.
    let fits-a-page = whole - figures.first().gap <= page-room
    if used + whole > page-room and used > page-room * if fits-a-page { 0.5 } else { 0.66 } { pagebreak(); used = 0pt }

    // Even then, the first rows of its table stay with its figure.
    let first-rows = tables.slice(0, calc.min(1, tables.len())).map(source => {
      overhead(source) + source.heights.slice(0, if source.heights.len() < 5 { none } else { 3 }).sum()
    })
    for (nth, piece) in figures.enumerate() {
      let needed = piece.gap + piece.height + if nth + 1 == figures.len() { first-rows.sum(default: 0pt) } else { 0pt }
      if used > 0pt and used + needed > page-room { pagebreak(); used = 0pt }
      piece.body
      used += piece.height + if used > 0pt { piece.gap } else { 0pt }
    }

    for source in tables {
      let (heights, from) = (source.heights, 0)
      while from < heights.len() {
        let is-first = used == 0pt
        if is-first {
          let reminder = block(above: 0pt, below: 0pt, muted[#breakable(group.title), continued])
          reminder
          used = text-height-of(reminder)
        }
        let taken = rows-that-fit(heights.slice(from), page-room - used - overhead(source), is-first)
        if taken > 0 {
          table-part(source, from: from, to: from + taken)
          used += overhead(source) + heights.slice(from, count: taken).sum()
          from += taken
        }
        if from < heights.len() { pagebreak(); used = 0pt }
      }
      omission(source)
    }
  }
}

// The groups that are not shown in full.
#let section = section-named("groups")
#if section != none {
  if shown == () { section-heading(section) }
  for it in section.blocks.slice(1) {
    if it.kind != "figure" { lay-out(it, sticky: false) } else {
      [#heading(level: 2, outlined: false, bookmarked: true, it.title) <other-groups>]
      picture(it)
    }
  }
}

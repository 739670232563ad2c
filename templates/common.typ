// The data, the theme, and the small parts that the sections share.

#import "/builtin/theme.typ" as default-theme
#import "theme.typ" as chosen-theme

#let theme = dictionary(default-theme) + dictionary(chosen-theme)
#let data = json("/data/document.json")

// The text is as wide as the figures on either paper.
#let text-width = 495pt
#let paper = if data.paper == "letter" { (width: 612pt, height: 792pt) } else { (width: 210mm, height: 297mm) }
#let margin = (x: (paper.width - text-width) / 2, top: 46pt, bottom: 54pt)
#let text-height = paper.height - margin.top - margin.bottom

#let document-title = if data.title != none { data.title } else { data.summary.subject }

#let strong-weight = 600
#let muted = text.with(fill: theme.muted)
#let small = text.with(size: theme.small-size, fill: theme.muted)

// How each verdict looks. The mark carries the meaning where there is no colour.
#let tones = {
  let amber = theme.suspect.darken(32%)
  let bad = (fill: theme.regressed, ink: theme.regressed, mark: "▼")
  let gone = (fill: theme.ink, ink: theme.ink, mark: "□")
  let plain = (fill: theme.unchanged, ink: theme.muted, mark: none)
  (
    regressed: bad,
    mixed: bad + (mark: "▼▲"),
    suspect: (fill: theme.suspect, ink: amber, mark: "▽"),
    improved: (fill: theme.improved, ink: theme.improved, mark: "▲"),
    unchanged: plain,
    inconclusive: plain + (fill: theme.inconclusive),
    unjudged: plain + (fill: theme.inconclusive.lighten(45%)),
    added: plain + (fill: theme.improved.lighten(65%)),
    failed: bad + (fill: theme.ink, mark: "✗"),
    removed: gone,
    skipped: gone + (fill: theme.muted),
    lost: gone,
  )
}
#let tone(name) = if name == none { (fill: theme.ink, ink: theme.ink, mark: none) } else { tones.at(name, default: tones.unchanged) }

// A whole number with separators.
#let count(number) = if number < 1000 { str(number) } else {
  count(calc.quo(number, 1000)) + "," + str(1000 + calc.rem(number, 1000)).slice(1)
}

// Lets a long word break after its separators and before its capitals. Boxes, unlike zero-width spaces, add nothing to
// the text that a reader copies.
#let long-word = regex("[^ ]{26,}")
#let word-piece = regex("([A-Z]{0,8}[^A-Z_/.:,=]{1,16}|[A-Z]{1,8})[_/.:,=]?|[_/.:,=]")
#let in-pieces(string) = string.matches(word-piece).map(piece => box(piece.text)).join()
#let breakable(string) = {
  let at = 0
  // Typst compiles part of a regular expression anew at each use.
  if string.len() > 26 and calc.max(..string.split(" ").map(str.len)) >= 26 {
    for word in string.matches(long-word) {
      [#string.slice(at, word.start)]
      in-pieces(word.text)
      at = word.end
    }
  }
  [#string.slice(at)]
}

// Prose with typographic apostrophes. Those of names, as in `f'` or `'a'`, are left alone.
#let apostrophe = regex("\\w'(s|t|re|ve|ll|d)\\b|[a-z]s' [a-z]")
#let curled(string) = if "'" in string { string.replace(apostrophe, found => found.text.replace("'", "’")) } else { string }

// A message, with the flags and names that it has between backticks set as code.
#let message(string) = {
  let parts = string.split("`")
  if calc.even(parts.len()) { return breakable(curled(string)) }
  for (at, part) in parts.enumerate() {
    if calc.even(at) { breakable(curled(part)) } else { text(font: theme.mono-font, size: 0.86em, features: (calt: 0), if part.len() < 26 { box(part) } else { breakable(part) }) }
  }
}

// A warning's place, message and remedy.
#let warning-text(warning) = {
  if warning.place != none { strong(breakable(warning.place)) + ": " }
  message(warning.message)
  if warning.hint != none { " " + muted(message(warning.hint)) }
}

// Shows `present` if the document has the label. Only a changed template can lack one, and looking costs time.
#let customised = data.customised
#let if-labelled(anchor, present, absent) = if anchor == none { absent } else if customised {
  context if query(label(anchor)) == () { absent } else { present }
} else { present }

#let linked(anchor, body) = if anchor == none { body } else { if-labelled(anchor, link(label(anchor), body), body) }

// The heading of a part of a page that is not in the contents.
#let minor-heading(body, above: 14pt) = block(above: above, below: 6pt, sticky: true, text(weight: strong-weight, breakable(body)))

// A figure's image, in strips between which a page may end.
#let picture(figure) = for (at, strip) in figure.at("strips", default: (figure,)).enumerate() {
  let alt = if at == 0 { figure.alt } else { "The figure, continued." }
  block(spacing: 0pt, image(strip.path, alt: alt, width: figure.width * 1pt, height: strip.height * 1pt))
}

#let titled-figure(figure, above: 14pt) = block(above: above, below: 8pt, {
  minor-heading(figure.title, above: 0pt)
  picture(figure)
})

// The verdicts' shares as one bar.
#let tally-bar(tallies, width, height, gap: 0.8pt) = {
  let (total, present) = (0, ())
  for tally in tallies {
    if tally.number > 0 { total += tally.number; present.push(tally) }
  }
  // Even one case in thousands stays visible.
  let least = 1.2pt
  let spare = width - present.len() * (least + gap) + gap
  stack(dir: ltr, spacing: gap, ..for tally in present {
    (rect(width: least + spare * tally.number / total, height: height, fill: tone(tally.tone).fill),)
  })
}

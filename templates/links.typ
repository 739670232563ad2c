// Links that lead out of the document.

#import "common.typ": *

// A string of a fact or a row as `style` sets it, with the link of that `owner` if its words are there.
#let with-link(string, owner, style: breakable) = {
  let target = owner.at("link", default: none)
  let at = if target != none { string.position(target.text) }
  if at == none { return style(string) }
  style(string.slice(0, at))
  link(target.url, underline(offset: 1.5pt, stroke: 0.4pt, style(target.text)))
  style(string.slice(at + target.text.len()))
}

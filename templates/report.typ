// The page, the type, and the order of the sections.

#import "common.typ": *

#set document(title: document-title, description: data.summary.banner.headline)
// Kerning stays on throughout: without it, Typst panics on right-to-left text in some fonts.
#set text(font: theme.font, size: theme.text-size, fill: theme.ink, hyphenate: false, ligatures: false)
// Lines are as tall in every font, which the heights of rows rely on.
#set text(top-edge: 0.66em)
#set par(leading: 0.6em, spacing: 0.95em)
#set strong(delta: 200)
#show raw: set text(font: theme.mono-font, size: 1.06em, features: (calt: 0))

#let footer-text = {
  let clusters = document-title.clusters()
  if clusters.len() > 70 { clusters.slice(0, 69).join() + "…" } else { document-title }
  if data.date != none { " · " + data.date }
  if theme.footer != none [ · #theme.footer]
}
#set page(
  ..paper,
  margin: margin,
  footer-descent: 18pt,
  footer: small[#footer-text #h(1fr) #context counter(page).display("1 / 1", both: true)],
)

#show heading.where(level: 1): set text(size: 15pt, weight: strong-weight, fill: theme.accent)
#show heading.where(level: 1): set block(above: 28pt, below: 10pt)
#show heading.where(level: 2): set text(size: 11.5pt, weight: strong-weight, fill: theme.accent)
#show heading.where(level: 2): set block(above: 18pt, below: 8pt)

#include "summary.typ"
#pagebreak(weak: true)
#include "commentary.typ"
#if not data.brief { include "contents.typ" }
#include "regressions.typ"
#include "history.typ"
#include "causes.typ"
#include "specs.typ"
#include "sign-off.typ"
#include "groups.typ"
#include "models.typ"
#include "quality.typ"
#include "appendix.typ"

// Every regression, worst first, and the cases that were lost or gained.

#import "blocks.typ": *

#let section = section-named("regressions")

#whole-section(section-named("platforms"))

// Page one is sure to have room for three.
#let candidates = data.summary.candidates
#whole-section(section, extra: if candidates != none and candidates.total > 3 { whole-table(candidates) })
#other-sections

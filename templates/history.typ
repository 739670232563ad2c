// What the earlier runs show.

#import "blocks.typ": *

#let history = section-named("history")
#whole-section(history)

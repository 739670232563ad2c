// The cost model of each sweep.

#import "blocks.typ": *

#whole-section(section-named("models"))

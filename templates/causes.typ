// The comparison rolled up by each parameter.

#import "blocks.typ": *

#whole-section(section-named("causes"))

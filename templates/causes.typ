// The histogram of all changes, and the comparison rolled up by each parameter.

#import "blocks.typ": *

#whole-section(section-named("changes"))
#whole-section(section-named("causes"))

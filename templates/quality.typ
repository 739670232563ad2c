// How steady the measurements are.

#import "blocks.typ": *

#whole-section(section-named("quality"))

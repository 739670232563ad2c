// The team's own text, from --commentary.

#import "prose.typ": *

#commentary("commentary")

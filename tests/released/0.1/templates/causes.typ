// The comparison rolled up by each parameter.

#import "common.typ": *

#if data.causes != () [
  = Changes by parameter <causes>

  #for rollup in data.causes {
    if data.summary.candidates != none { block(sticky: true, above: 14pt, muted(breakable(rollup.candidate))) }
    for figure in rollup.figures { titled-figure(figure, above: 10pt) }
  }
]

// The cost model of each sweep.

#import "common.typ": *
#import "tables.typ": whole-table

#if data.models != none [
  = Cost models <models>

  #block(sticky: true, muted[
    Each model gives a sweep's cost at size _n_, and is drawn in its group's figure. The error is the root mean
    square of the relative differences between the model and the measurements.
  ])

  #data.models.tables.map(whole-table).join()
]

// What the earlier runs show.

#import "common.typ": *
#import "tables.typ": whole-table

#let history = data.history

#if history != none [
  = History <history>

  #block(sticky: true)[
    #history.runs, from #breakable(history.first) to #breakable(history.last). #breakable(history.sentence)
    #if history.disturbed != () [The machine was disturbed in #breakable(history.disturbed.join(", ", last: " and ")).]
  ]

  #history.tables.map(whole-table).join()
  #for figure in history.heat_map + history.noise + history.tracks { titled-figure(figure, above: 18pt) }
]

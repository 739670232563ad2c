// How steady the measurements are.

#import "common.typ": *
#import "tables.typ": whole-table

#if data.quality != none [
  = Measurement quality <quality>

  #block(sticky: true, data.quality.sentences.map(breakable).join(linebreak()))
  #block(sticky: true, above: 8pt, small[
    _Range_ is (max − min) / mean of a case's samples, for the median case, and _Widest_ the largest such range.
    _Max / min_ is the largest ratio within a case. _Outliers_ is the share of samples beyond three deviations. The
    last columns count the cases whose samples still _trend_, have two _modes_, or are as _coarse_ as the timer.
  ])

  #data.quality.tables.map(whole-table).join()
]

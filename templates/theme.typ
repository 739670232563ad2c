// Fonts, sizes and colours. A theme of your own need only set what it changes.

#let font = "Source Sans 3"
#let mono-font = "JetBrains Mono"

#let text-size = 9.5pt
#let table-size = 8.5pt
#let small-size = 8pt
#let row-height = 12.4pt

// The text and the figures share these colours.
#let ink = rgb("#1b2330")
#let muted = rgb("#5d6877")
#let rule = rgb("#d5dae1")
#let regressed = rgb("#c2410c")
#let improved = rgb("#0f6fb5")
#let suspect = rgb("#d99a1b")
#let unchanged = rgb("#8f99a7")
#let inconclusive = rgb("#cbd1da")

// The lines and bars of the runs, in figures.
#let baseline = rgb("#aeb6c2")
#let candidate = rgb("#14585a")

// Headings, and the rule at the head of page one.
#let accent = ink

// Above the title on page one, and at the foot of every page.
#let eyebrow = "Performance report"
#let footer = none

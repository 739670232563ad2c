// The table that reviewers sign. A short one goes on page one.

#import "common.typ": *

#let fits-page-one = data.sign_off.len() in (1, 2, 3)

#let sign-off-table = {
  let choice(word) = box(width: 6.5pt, height: 6.5pt, stroke: 0.5pt + theme.muted) + h(4pt) + word
  set text(size: theme.table-size)
  block(above: 10pt, below: 0pt, breakable: data.sign_off.len() > 12, table(
    columns: (125pt, 1fr, 125pt, 75pt),
    inset: (_, y) => (left: 0pt, top: if y == 0 { 5pt } else { 13pt }, bottom: 4pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + theme.ink } else { 0.3pt + theme.muted }),
    table.header(strong[Sign-off], ..("Name", "Decision", "Date").map(muted)),
    ..data.sign_off.map(role => (breakable(role), [], choice[Ship] + h(14pt) + choice[Hold], [])).flatten(),
  ))
}

#if data.sign_off != () and not fits-page-one [
  = Sign-off <sign-off>
  #sign-off-table
]

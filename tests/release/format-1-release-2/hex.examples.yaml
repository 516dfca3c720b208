X joins the top to the bottom:
  options: {size: 3}
  moves: [place cell c1, place cell a1, place cell b2, place cell a2, place cell a3]
  expect: {ending: chain, results: [win, lose]}

O joins the left to the right, and X gains nothing by doing so:
  options: {size: 3}
  moves:
    [place cell a1, place cell a2, place cell b1, place cell b2, place cell c1, place cell c2]
  expect: {winners: [seat 2]}

cells along the long diagonal do not touch:
  options: {size: 3}
  moves: [place cell a1, place cell b1, place cell b2, place cell c1, place cell c3]
  expect: {over: false}

a cell takes one stone:
  moves:
    - place cell f6
    - {refused: place cell f6, because: taken}
  expect: {count(moves): 120}

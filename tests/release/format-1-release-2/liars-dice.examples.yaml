# `chance` lists the first seat's dice, and then the second seat's.

a bid that is too high loses:
  chance: [3, 4]
  moves: [bid 2, pips 3, liar]
  expect: {winners: [seat 2]}

a six counts as any number:
  chance: [3, 6]
  moves: [bid 2, pips 3, liar]
  expect: {winners: [seat 1]}

a bid must be raised, and the first cannot be a call:
  chance: [1, 2]
  moves:
    - {refused: liar, because: Nobody has bid}
    - bid 1
    - pips 4
    - bid 1
    - expect: {moves: [pips 5, pips 6]}

with more dice each, all of them count:
  options: {dice: 2}
  chance: [5, 5, 6, 2]
  moves: [bid 3, pips 5, bid 4, pips 2, liar]
  expect: {winners: [seat 1]}

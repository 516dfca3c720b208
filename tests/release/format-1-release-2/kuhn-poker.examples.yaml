# `chance` lists the deck from the top, so the first seat gets the first card.

after two checks the higher card takes the antes:
  chance: [Q, K]
  moves: [check, check]
  expect: {scores: [-1, 1]}

a bluff wins if the other folds:
  chance: [J, K]
  moves: [bet, fold]
  expect: {scores: [1, -1]}

a player who checked must answer a bet, and cannot raise it:
  chance: [K, Q]
  moves:
    - check
    - bet
    - expect: {moves: [fold, call]}
    - call
  expect: {scores: [2, -2]}

three players add an ace:
  players: 3
  chance: [K, A, J]
  moves: [bet, call, fold]
  expect: {scores: [-2, 3, -1]}

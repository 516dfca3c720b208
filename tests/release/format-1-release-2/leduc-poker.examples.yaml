# `chance` lists the first seat's card, the second seat's, and then the board's.

a pair with the board beats a higher card:
  chance: [J of hearts, K of hearts, J of spades]
  moves: [raise, call, raise, call]
  expect: {scores: [7, -7]}

equal cards share the pot:
  chance: [Q of hearts, Q of spades, K of spades]
  moves: [check, check, raise, call]
  expect:
    scores: [0, 0]
    winners: [seat 1, seat 2]

a round allows two raises, and folding needs one to face:
  moves:
    - {refused: fold, because: check for nothing}
    - raise
    - raise
    - {refused: raise, because: no more raises}
    - fold
  expect: {scores: [-3, 3]}

the first seat opens the second round too:
  moves: [check, raise, call]
  expect:
    count(board): 1
    to_move: [seat 1]

stopping banks the rolls:
  chance: [4, 6]
  moves: [roll, roll, stop]
  expect:
    scores: [10, 0]
    to_move: [seat 2]

a 1 loses this turn's points, but not the banked ones:
  position:
    variables: {banked: [30, 0]}
  chance: [5, 1]
  moves: [roll, roll]
  expect:
    scores: [30, 0]
    at_stake: 0
    to_move: [seat 2]

with enough to win, you must stop:
  position:
    variables: {banked: [97, 0]}
  chance: [3]
  moves:
    - roll
    - {refused: roll, because: enough to win}
    - stop
  expect: {winners: [seat 1]}

a game that reaches the move limit is a draw:
  options: {move_limit: 3}
  chance: [6]
  moves: [roll, stop, stop]
  expect: {winners: [seat 1, seat 2]}

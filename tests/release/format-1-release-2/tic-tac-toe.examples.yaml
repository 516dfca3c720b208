three in a diagonal win at once:
  moves: [place square 1, place square 2, place square 5, place square 3, place square 9]
  expect: {winners: [seat 1]}

a square takes one mark:
  moves:
    - place square 5
    - {refused: place square 5, because: taken}
  expect:
    square[5]: [X]
    to_move: [seat 2]

a full grid without a line is a draw:
  moves: [place square 1, place square 2, place square 3, place square 5, place square 4,
          place square 6, place square 8, place square 7, place square 9]
  expect: {over: true, scores: [0, 0]}

# Cards are listed bottom first, so in a hand the oldest comes first.

the next card of a colour joins its firework, and any other shortens the fuse:
  position:
    zones:
      deck: [blue 4, blue 3]
      hand: [[red 1, green 2], [red 3, white 1]]
  moves: [play hand 1, play hand 1]
  expect:
    firework[red]: [red 1]
    discards: [red 3]
    fuse: 2
    seat(1).hand: [green 2, blue 3]
    scores: [1, 1]

a hint costs a token and must point at a card, and a discard wins the token back:
  position:
    rest: deck
    zones: {hand: [[red 1, green 2], [red 3, white 3]]}
  moves:
    - {refused: discard hand 1, because: no hint token to win back}
    - {refused: hint_colour green, because: no such card}
    - hint_rank 3
    - hint_colour red
    - expect: {hints: 6}
    - discard hand 2
  expect: {hints: 7, discards: [green 2]}

without a token there is no hint, and a 5 brings one back:
  position:
    rest: deck
    variables: {hints: 0}
    zones:
      firework: {red: [red 1, red 2, red 3, red 4]}
      hand: [[red 5], [white 3]]
  moves:
    - {refused: hint_rank 3, because: no hint token left}
    - play hand 1
  expect: {hints: 1}

the last misplay loses the game for everyone, and scores nothing:
  position:
    rest: deck
    variables: {fuse: 1}
    zones:
      firework: {red: [red 1, red 2]}
      hand: [[red 2], [white 3]]
  moves: [play hand 1]
  expect: {ending: blown_up, results: [lose, lose], winners: [], scores: [0, 0]}

whoever draws the last card has the last turn:
  position:
    zones:
      deck: [red 2]
      hand: [[red 1], [white 3]]
  moves:
    - play hand 1
    - hint_rank 2
    - expect: {over: false}
    - play hand 1
  expect: {ending: out_of_cards, results: [draw, draw], scores: [2, 2]}

five complete fireworks win at once:
  position:
    rest: deck
    zones:
      firework:
        red: [red 1, red 2, red 3, red 4, red 5]
        yellow: [yellow 1, yellow 2, yellow 3, yellow 4, yellow 5]
        green: [green 1, green 2, green 3, green 4, green 5]
        white: [white 1, white 2, white 3, white 4, white 5]
        blue: [blue 1, blue 2, blue 3, blue 4]
      hand: [[blue 5], [white 3]]
  moves: [play hand 1]
  expect: {ending: perfect, winners: [seat 1, seat 2], scores: [25, 25]}

# Cards are listed bottom first. The dealer is the first seat, so the second begins.

a card must match in suit or rank, or be an eight:
  players: 2
  position:
    variables: {wanted: hearts}
    zones:
      pile: [5 of hearts]
      deck: [K of clubs]
      hand: [[2 of clubs], [9 of hearts, 5 of clubs, 8 of spades, J of spades]]
  moves:
    - {refused: play J of spades, because: another 5}
  expect:
    moves: [play 9 of hearts, play 5 of clubs, play 8 of spades, draw]

an eight names the suit, and the cards left in a hand count against it:
  players: 2
  position:
    variables: {wanted: hearts}
    zones:
      pile: [5 of hearts]
      hand: [[2 of clubs], [8 of spades, 8 of hearts, K of spades, A of hearts, 7 of clubs]]
  moves:
    - play 8 of spades
    - name_suit clubs
    - play 2 of clubs
  expect:
    scores: [0, 68]
    winners: [seat 1]

passing comes only after the last draw:
  players: 2
  options: {most_draws: 2}
  position:
    rest: deck
    variables: {wanted: hearts}
    zones: {pile: [5 of hearts], hand: [[2 of clubs], [3 of clubs]]}
  moves:
    - draw
    - {refused: pass, because: play or draw}
    - draw
    - {refused: draw, because: all that you may}
    - pass
  expect: {to_move: [seat 1]}

with an empty deck, the game ends when someone passes twice:
  players: 2
  position:
    variables: {wanted: hearts}
    zones: {pile: [5 of hearts], hand: [[2 of clubs], [3 of clubs]]}
  moves:
    - pass
    - pass
    - expect: {over: false}
    - pass
  expect: {over: true, scores: [2, 3]}

an eight that is turned up at the start goes back into the deck:
  players: 2
  options: {hand_size: 1}
  seed: 1
  chance: [seat 1, 2 of clubs, 3 of clubs, 8 of hearts]
  expect:
    top(pile).wild: false
    count(deck): 49

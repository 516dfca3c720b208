# The dealer is the first seat, so the second speaks and leads first.

when someone orders up, the dealer discards and takes the upcard:
  position:
    phase: first_bidding
    zones:
      upcard: [A of hearts]
      hand: [[9 of clubs, 10 of clubs], [J of hearts], [Q of spades], [K of spades]]
  moves:
    - pass
    - order_up hearts
    - expect: {moves: [discard 9 of clubs, discard 10 of clubs]}
    - discard 9 of clubs
  expect:
    seat(1).hand: [10 of clubs, A of hearts]
    trumps: hearts
    to_move: [seat 3]

the dealer is stuck with naming a suit other than the upcard's:
  position:
    phase: second_bidding
    zones: {upcard: [A of hearts]}
  moves: [pass, pass, pass]
  expect:
    moves: [name_trumps clubs, name_trumps diamonds, name_trumps spades]

the other jack of the colour is a trump, and makers who lose are euchred:
  position:
    phase: play_tricks
    variables: {trumps: hearts, maker: seat 2, tricks: [1, 2]}
    zones:
      hand:
        - [9 of clubs, 10 of clubs]
        - [A of hearts, 9 of spades]
        - [J of diamonds, A of spades]
        - [Q of clubs, K of clubs]
  moves:
    - play A of hearts
    - {refused: play A of spades, because: follow hearts}
    - play J of diamonds
    - play Q of clubs
    - play 9 of clubs
    - expect: {to_move: [seat 3]}
    - play A of spades
    - play K of clubs
    - play 10 of clubs
    - play 9 of spades
  expect: {scores: [2, 0, 2, 0]}

the partner of a lone maker sits out, and all five tricks score 4:
  position:
    phase: choose_partner
    variables: {trumps: hearts, maker: seat 2, tricks: [0, 4]}
    zones:
      hand: [[A of clubs], [9 of hearts], [A of spades], [J of hearts]]
  moves: [go_alone, play 9 of hearts, play A of spades, play A of clubs]
  expect: {over: true, scores: [0, 4, 0, 4]}

three cards go to the left, once everyone has chosen:
  position:
    phase: pass_cards
    variables: {passing: left}
    zones:
      hand:
        - [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs]
        - [2 of hearts, 3 of hearts, 4 of hearts, 6 of clubs]
        - [2 of spades, 3 of spades, 4 of spades, 7 of clubs]
        - [2 of diamonds, 3 of diamonds, 4 of diamonds, 8 of clubs]
  moves:
    - pass 2 of clubs
    - cards 3 of clubs
    - cards 4 of clubs
    - expect: {count(seat(1).hand): 4}
    - pass 2 of hearts
    - cards 3 of hearts
    - cards 4 of hearts
    - pass 2 of spades
    - cards 3 of spades
    - cards 4 of spades
    - pass 2 of diamonds
    - cards 3 of diamonds
    - cards 4 of diamonds
  expect:
    seat(2).hand: [2 of clubs, 3 of clubs, 4 of clubs, 6 of clubs]
    to_move: [seat 2]

the two of clubs opens, and no points fall on the first trick:
  position:
    phase: play_tricks
    zones:
      hand:
        - [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs, 6 of clubs, 7 of clubs, 8 of clubs,
           9 of clubs, 10 of clubs, J of clubs, Q of clubs, K of clubs, A of clubs]
        - [2 of hearts, 3 of hearts, 4 of hearts, 5 of hearts, 6 of hearts, 7 of hearts,
           8 of hearts, 9 of hearts, 10 of hearts, J of hearts, Q of hearts, Q of spades,
           2 of diamonds]
        - [3 of diamonds]
        - [4 of diamonds]
  moves:
    - {refused: play A of clubs, because: two of clubs}
    - play 2 of clubs
    - {refused: play Q of spades, because: No points}
  expect:
    moves: [play 2 of diamonds]

the highest card of the suit led takes the trick, and the queen of spades breaks hearts:
  position:
    phase: play_tricks
    zones:
      hand:
        - [2 of clubs, 5 of hearts, 3 of spades]
        - [K of clubs, 6 of hearts, 4 of spades]
        - [A of diamonds, 7 of hearts, 5 of spades]
        - [Q of spades, 8 of hearts, 6 of spades]
  moves:
    - {refused: play 5 of hearts, because: not broken}
    - play 2 of clubs
    - {refused: play 4 of spades, because: follow clubs}
    - play K of clubs
    - play A of diamonds
    - play Q of spades
  expect:
    seat(2).taken: 13
    to_move: [seat 2]
    moves: [play 6 of hearts, play 4 of spades]

taking all 26 points gives them to the others:
  position:
    phase: play_tricks
    variables: {taken: [0, 25, 0, 0]}
    zones:
      hand: [[2 of clubs], [A of clubs], [2 of hearts], [3 of clubs]]
  moves: [play 2 of clubs, play A of clubs, play 2 of hearts, play 3 of clubs]
  expect:
    scores: [26, 0, 26, 26]
    winners: [seat 2]

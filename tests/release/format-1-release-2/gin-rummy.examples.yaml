# Cards are listed bottom first, so the last card of the pile is the upcard.

if both pass the first upcard, the first player must draw:
  moves:
    - expect: {moves: [take, pass]}
    - pass
    - pass
  expect: {to_move: [seat 1], moves: [draw]}

a card serves the run or the set, whichever leaves less:
  position:
    rest: stock
    zones:
      pile: [2 of hearts]
      hand: [[5 of clubs, 6 of clubs, 7 of clubs, 5 of hearts, 5 of spades, K of hearts], []]
  moves:
    - take
    - {refused: knock, because: too much deadwood}
  expect: {"deadwood(seat(1).hand, 0)": 22, "deadwood(seat(1).hand, 1)": 12}

the knocker scores the difference, after cards are laid off:
  position:
    rest: stock
    zones:
      pile: [7 of clubs]
      hand:
        - [5 of clubs, 6 of clubs, 4 of hearts, K of hearts]
        - [8 of clubs, 9 of clubs, Q of spades]
  moves:
    - take
    - knock
    - discard K of hearts
    - lay 5 of clubs, 6 of clubs and 7 of clubs
    - done
    - {refused: lay_off 9 of clubs, because: fits none}
    - lay_off 8 of clubs
    - lay_off 9 of clubs
    - done
    - done
  expect: {ending: knock, scores: [6, 0], winners: [seat 1]}

less deadwood than the knocker's earns a bonus:
  position:
    rest: stock
    zones:
      pile: [K of clubs]
      hand: [[9 of hearts], [2 of clubs, J of clubs, J of hearts, J of spades]]
  moves:
    - take
    - knock
    - discard K of clubs
    - done
    - done
    - lay J of clubs, J of hearts and J of spades
    - done
  expect: {ending: undercut, scores: [0, 32], results: [lose, win]}

nothing is laid off on gin, which the last upcard can still bring:
  position:
    variables: {opened: true}
    zones:
      stock: [2 of spades, 3 of spades]
      pile: [7 of clubs]
      hand: [[5 of clubs, 6 of clubs, K of hearts], [8 of clubs]]
  moves:
    - expect: {moves: [knock, decline]}
    - knock
    - discard K of hearts
    - lay 5 of clubs, 6 of clubs and 7 of clubs
    - done
    - expect: {moves: [done]}
    - done
  expect: {ending: gin, scores: [33, 0]}

the deal is drawn when both throw the upcard back:
  position:
    rest: stock
    zones: {pile: [7 of clubs], hand: [[K of hearts], [Q of spades]]}
  moves: [take, discard 7 of clubs, take, discard 7 of clubs]
  expect: {ending: stalled, results: [draw, draw], scores: [0, 0]}

of two ways to meld as many points, the one that leaves the higher discard allows a knock:
  text: The runs leave a 6 to discard, and 10 points. The sets leave a 5, and 11.
  position:
    rest: stock
    zones:
      pile: [6 of hearts]
      hand:
        - [A of spades, 3 of spades, 2 of clubs, 4 of clubs, 6 of clubs, 4 of diamonds,
           5 of diamonds, 6 of diamonds, 4 of hearts, 5 of hearts]
        - []
  moves: [take, knock]
  expect: {moves: [discard 6 of clubs]}

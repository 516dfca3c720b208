# Tests of the rules: a position, some moves, and what should come of them.
# Each position is the start of a turn, so seat 1 gains 1 income and draws a card.
a banner strengthens the others:
  position:
    zones:
      board: [[Storm Banner, Gull Rider], []]
      deck: [[Lightning], [Kraken]]
  moves: [attack Gull Rider]
  expect:
    seat(2).life: 8

a guard must be attacked first, and strikes back:
  position:
    zones:
      board: [[Gull Rider], [Egg Carrier, Moray]]
      deck: [[Lightning], [Kraken]]
  moves: [attack Gull Rider]
  expect:
    seat(1).board: []
    seat(2).board: [Moray, Squidling]
    seat(2).life: 12

a spell can aim at the rival or at a creature:
  position:
    variables: {income: [3, 0]}
    zones:
      hand: [[Lightning], []]
      board: [[], [Moray]]
      deck: [[Lightning], [Kraken]]
  moves: [play Lightning, target seat 2, play Lightning, target Moray at seat 2 board]
  expect:
    seat(2).life: 9
    seat(2).discard: [Moray]

an answer can be answered:
  position:
    variables: {income: [4, 0], energy: [0, 2]}
    zones:
      hand: [[Kite Maker], [Undertow]]
      deck: [[Crosswind], [Kraken]]
  moves: [play Kite Maker, answer Undertow, answer Crosswind]
  expect:
    seat(1).board: [Kite Maker, Scrap Kite]
    seat(2).discard: [Undertow]

a boost saves an attacker, and ends with the turn:
  position:
    variables: {energy: [0, 1]}
    zones:
      hand: [[], [Sting]]
      board: [[Gull Rider], []]
      deck: [[Updraft], [Kraken]]
  moves:
    - attack Gull Rider
    - answer Sting
    - answer Updraft
    - expect: {seat(2).life: 7, top(seat(1).board).health: 2}
    - done
  expect:
    top(seat(1).board).attack: 3
    top(seat(1).board).health: 2

a created creature leaves the game when it dies:
  position:
    variables: {income: [0, 3]}
    turn: seat 2
    zones:
      board: [[Scrap Kite, Gull Rider], []]
      deck: [[Lightning], [Breaker]]
  moves: [play Breaker]
  expect:
    seat(1).board: []
    seat(1).discard: [Gull Rider]

an empty deck costs life:
  position:
    variables: {life: [2, 5]}
  expect:
    winners: [seat 2]

# Tests of the rules: a position, some moves, and what should come of them.
# `chance` says what the dice will show.
one of two equal dice is thrown again:
  players: 2
  position:
    zones: {tray: [1, 1, 1, 1, 1], fair: [Big Wheel, Hoopla]}
  chance: [2, 3, 4, 5, 5, 6]
  moves:
    - reroll 5
    - done
    - {refused: claim Hoopla at fair 2, because: do not win}
    - claim Big Wheel at fair 1
  expect: {scores: [7, 0]}

a miss earns a ticket, and the oldest stall goes:
  players: 2
  options: {open_stalls: 1}
  position:
    zones: {tray: [1, 1, 1, 1, 1], fair: [Golden Goose], deck: [Limbo]}
  chance: [1, 2, 4, 5, 5]
  moves: [done]
  expect:
    seat(1).tickets: 1
    fair: [Limbo]

a ticket pays for a throw when the free ones are gone:
  players: 2
  options: {rerolls: 0}
  position:
    zones: {tray: [1, 1, 1, 1, 1]}
    variables: {tickets: [1, 0]}
  chance: [1, 2, 4, 5, 5, 3, 3]
  moves: [reroll 1 and 2]
  expect:
    moves: [done]
    total: 20

six different stalls win whatever the score:
  players: 2
  position:
    zones:
      tray: [1, 1, 1, 1, 1]
      fair: [Duck Pond]
      prizes: [[Hoopla, Coconut Shy, Lucky Dip, Limbo, Dodgems], [Golden Goose, Golden Goose]]
  chance: [3, 3, 3, 5, 6]
  moves: [done, claim Duck Pond at fair 1]
  expect: {ending: grand_tour, winners: [seat 1]}

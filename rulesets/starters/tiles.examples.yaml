# Tests of the rules: a position, some moves, and what should come of them.
a tile is turned to fit, and encloses a wood:
  players: 2
  position:
    zones:
      valley: {middle: [Hut]}
      offer: [Hut, Abbey]
    variables:
      goods: [{wood: 1, stone: 0, grain: 1}]
  moves:
    - {refused: build Abbey, because: too few goods}
    - build Hut
    - place valley n1
  expect:
    valley[n1]: [Hut turned 180]
    scores: [4, 2]

a worker gathers from the whole area, and keeps others away:
  players: 2
  position:
    zones:
      valley: {middle: [Hut], e1: [Well], s1: [Barn]}
  moves:
    - gather valley e1
    - what grain
    - {refused: gather valley e1, because: there already}
  expect:
    seat(1).goods[grain]: 5

the player with the fewest points begins:
  players: 3
  position:
    variables: {built: [5, 4, 1]}
  moves:
    - trade stone
  expect:
    p.goods[stone] for p in players: [2, 2, 3]

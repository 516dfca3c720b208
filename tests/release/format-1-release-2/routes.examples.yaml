# Tests of the rules: a position, some moves, and what should come of them.
a hired boat is paid for each crossing:
  players: 2
  position:
    zones:
      quay: {Bell: [Letters for Eider], Anchor: [Medicine for Holm]}
    variables: {coins: [6, 0]}
  moves:
    - {refused: deliver Medicine for Holm at quay Anchor, because: too few coins}
    - deliver Letters for Eider at quay Bell
  expect:
    seat(1).coins: 3
    scores: [1, 0]

your own ferries carry a parcel as far as they go:
  players: 2
  position:
    zones:
      quay: {Anchor: [Medicine for Holm]}
      fleet: [[Anchor-Crab, Crab-Gull], [Gull-Holm]]
  expect:
    fare(first(quay[Anchor])): 3

a ferry costs coins, and work brings them:
  players: 2
  position:
    zones:
      for_sale: [Fog-Holm, Crab-Gull]
  moves:
    - {refused: buy Crab-Gull, because: too few coins}
    - buy Fog-Holm
    - work
  expect:
    p.coins for p in players: [0, 6]
    scores: [3, 0]

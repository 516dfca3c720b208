# Tests of the rules: a position, some moves, and what should come of them.
the rest of a hand goes to the left:
  players: 3
  position:
    phase: draft
    zones:
      hand: [[Potato, Pond], [Potato, Pumpkin], [Potato, Poppy]]
  moves: [plant Potato, plant Potato, plant Potato]
  expect:
    seat(2).hand: [Pond]
    seat(1).hand: [Poppy]

missing water costs points:
  players: 2
  position:
    zones:
      garden: [[Pumpkin, Pond], [Pumpkin, Rain Barrel]]
  expect:
    scores: [6, 7]

beans grow better together, and a sunflower wants the most flowers:
  players: 2
  options: {drought: 0}
  position:
    zones:
      garden: [[Runner Bean, Runner Bean, Sunflower], [Sunflower, Poppy]]
  expect:
    scores: [8, 7]

a seed packet plants one of two cards, whose effect counts:
  players: 2
  position:
    phase: draft
    zones:
      deck: [Apple Tree, Potato]
      hand: [[Seed Packet, Pond], [Potato, Pond]]
  moves: [plant Seed Packet, plant Potato, seedling Apple Tree]
  expect:
    seat(1).basket: 6
    compost: [Potato]

with 2 players, 30 cards are boxed and the winters lie in the bottom third: remove
with 3 players, 20 cards are boxed and the winters lie in the bottom third: remove
with 4 players, 10 cards are boxed and the winters lie in the bottom third: remove
with 5 players, no cards are boxed and the winters lie in the bottom third: remove

four cards bear a cuckoo:
  expect:
    count(card): 165
    count(c in card where c.first_species == cuckoo): 4

a cuckoo costs one card, and takes one from the clearing:
  position:
    zones:
      hand: [[cuckoo (beech) / tree frog (birch), birch]]
      deck: [linden, linden, linden, linden]
      clearing: [oak]
      trees: {seat 1: [sapling]}
  moves:
    - play cuckoo (beech) / tree frog (birch)
    - face top cuckoo (beech)
    - effect cuckoo (beech) at trees 1 top 1
    - take oak
  expect:
    seat(1).hand: [oak]
    clearing: [birch]

a cuckoo scores 3 for each bird of the player to the left, and none for its owner's:
  players: 3
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: cuckoo (beech)}}
        seat 2:
          - {card: sapling, slots: {top: cuckoo (linden)}}
          - {card: sapling, slots: {top: cuckoo (oak)}}
  expect:
    scores: [6, 0, 0]

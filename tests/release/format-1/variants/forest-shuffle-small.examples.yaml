with 2 players, 30 cards are boxed and the winters lie in the bottom third: remove
with 3 players, 20 cards are boxed and the winters lie in the bottom third: remove
with 4 players, 10 cards are boxed and the winters lie in the bottom third: remove
with 5 players, no cards are boxed and the winters lie in the bottom third: remove
a player with nine cards draws one: remove
a player with ten cards must play: remove
a clearing of nine cards stays: remove
a wolf draws one for each deer, and gives an extra turn as a bonus: remove
a draw effect stops at the hand limit: remove
each card of a batch earns its bonus by its own payment: remove
a mushroom does not work for its own batch, but does in an extra turn: remove
a mole within a mole's batch opens a batch of its own: remove
a beech marten scores 5 for each tree or sapling with four sides in use: remove
a badger scores 2, and a bear and a raccoon nothing: remove
a lynx scores 10 if you have a roe deer: remove

the six cards that bear a lynx are gone:
  expect:
    count(card): 155

a player with eight cards cannot draw:
  position:
    zones:
      hand: [[birch, birch, birch, birch, birch, birch, birch, birch]]
      deck: [linden, linden]
  moves:
    - refused: draw
      because: hand is full

a clearing of seven cards stays:
  position:
    zones:
      hand: [[oak]]
      deck: [linden, linden]
      clearing: [birch, birch, birch, birch, birch, birch]
  moves:
    - play oak
  expect:
    count(clearing): 7

a clearing of eight cards is boxed:
  position:
    zones:
      hand: [[oak]]
      deck: [linden, linden]
      clearing: [birch, birch, birch, birch, birch, birch, birch]
  moves:
    - play oak
  expect:
    clearing: []

a wolf costs two cards:
  position:
    zones:
      hand: [[wolf (sycamore) / greater horseshoe bat (linden), birch, birch]]
      deck: [linden, linden]
      trees: {seat 1: [sapling]}
  moves:
    - play wolf (sycamore) / greater horseshoe bat (linden)
    - face left wolf (sycamore)
  expect:
    clearing: [birch, birch]

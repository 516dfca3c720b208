# Cards are listed bottom first, so the last card of the deck is the next one drawn. A card in a
# forest is written as the half that shows. Saplings score nothing, so they host most dwellers.

# Setup

with 2 players, 30 cards are boxed and the winters lie in the bottom third:
  text: A third of the other 128 cards is 42. Two winters are among them, and one lies on top.
  players: 2
  expect:
    count(box): 30
    count(p.hand) for p in players: [6, 6]
    count(deck): 119
    count(c in first(deck, 44) where c.kind == winter): 2
    deck[45]: winter
    clearing: []

with 3 players, 20 cards are boxed and the winters lie in the bottom third:
  text: A third of the other 138 cards is 46. Two winters are among them, and one lies on top.
  players: 3
  expect:
    count(box): 20
    count(p.hand) for p in players: [6, 6, 6]
    count(deck): 123
    count(c in first(deck, 48) where c.kind == winter): 2
    deck[49]: winter
    clearing: []

with 4 players, 10 cards are boxed and the winters lie in the bottom third:
  text: A third of the other 148 cards is 49. Two winters are among them, and one lies on top.
  players: 4
  expect:
    count(box): 10
    count(p.hand) for p in players: [6, 6, 6, 6]
    count(deck): 127
    count(c in first(deck, 51) where c.kind == winter): 2
    deck[52]: winter
    clearing: []

with 5 players, no cards are boxed and the winters lie in the bottom third:
  text: A third of the other 158 cards is 52. Two winters are among them, and one lies on top.
  players: 5
  expect:
    count(box): 0
    count(p.hand) for p in players: [6, 6, 6, 6, 6]
    count(deck): 131
    count(c in first(deck, 54) where c.kind == winter): 2
    deck[55]: winter
    clearing: []

everyone is asked about a new hand, and then the first seat starts:
  moves:
    - seat 1: decline
    - seat 2: decline
  expect: {to_move: [seat 1], turn_number: 1}

only a hand without a tree may be changed, and only once:
  text: The script stacks the shuffle, of which nothing is boxed here.
  options: {hand_size: 1, boxed: 0}
  chance:
    - bullfinch (douglas fir) / hedgehog (beech)
    - oak
    - bullfinch (douglas fir) / parasol mushroom (horse chestnut)
  moves:
    - new_hand
    - expect: {to_move: [seat 2]}
    - refused: new_hand
      because: without a tree
  expect:
    seat(1).hand: [bullfinch (douglas fir) / parasol mushroom (horse chestnut)]
    box: [bullfinch (douglas fir) / hedgehog (beech)]

# Drawing

a player draws two cards, each from the deck or the clearing:
  position:
    zones:
      deck: [linden, linden, linden, linden]
      clearing: [oak, birch]
  moves:
    - draw
    - take oak
  expect:
    seat(1).hand: [linden, oak]
    clearing: [birch]
    to_move: [seat 2]

both cards may come from the clearing:
  position:
    zones:
      deck: [linden, linden, linden, linden]
      clearing: [oak, birch]
  moves:
    - take birch
    - take oak
  expect:
    seat(1).hand: [birch, oak]
    to_move: [seat 2]

the second draw is compulsory:
  position:
    zones:
      deck: [linden, linden, linden, linden]
      clearing: [oak]
  moves:
    - draw
  expect:
    moves: [draw, take oak]
    to_move: [seat 1]

a player with nine cards draws one:
  position:
    zones:
      hand: [[birch, birch, birch, birch, birch, birch, birch, birch, birch]]
      deck: [linden, linden, linden, linden]
  moves:
    - draw
  expect:
    count(seat(1).hand): 10
    to_move: [seat 2]

a player with ten cards must play:
  position:
    zones:
      hand: [[birch, birch, birch, birch, birch, birch, birch, birch, birch, birch]]
      deck: [linden, linden, linden, linden]
      clearing: [oak]
  moves:
    - refused: draw
      because: hand is full
    - refused: take oak
      because: hand is full
  expect:
    moves: [play birch]

# Playing

a tree is paid into the clearing, and turns up a card from the deck:
  position:
    zones:
      hand: [[sycamore, oak, birch, beech]]
      deck: [linden, linden, linden, linden]
  moves:
    - play sycamore
    - face tree sycamore
    - payment oak
    - payment birch
  expect:
    seat(1).trees: [sycamore]
    clearing: [oak, birch, linden]
    seat(1).hand: [beech]
    to_move: [seat 2]

a card cannot pay for itself:
  text: The only other card is not enough, so the sapling is all that is left.
  position:
    zones:
      hand: [[sycamore, oak]]
      deck: [linden, linden, linden, linden]
  moves:
    - play sycamore
  expect:
    seat(1).trees: [sapling]

any card can be a free sapling, which also turns up a card:
  position:
    zones:
      hand: [[goshawk (douglas fir) / moss (linden), oak, oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play goshawk (douglas fir) / moss (linden)
    - face back sapling
  expect:
    seat(1).trees: [sapling, sapling]
    clearing: [linden]
    count(seat(1).hand): 2
    scores: [0, 0]
    to_move: [seat 2]

only the played half is paid for and counts, and a dweller turns up no card:
  position:
    zones:
      hand: [[red squirrel (oak) / wild strawberries (birch), birch]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [oak]
  moves:
    - play red squirrel (oak) / wild strawberries (birch)
    - face top red squirrel (oak)
  expect:
    clearing: []
    seat(1).hand: [birch]
    c.species for c in forest(seat(1)): [oak, red_squirrel]
    scores: [5, 0]

a half needs a free slot on its side of one of your own trees:
  position:
    zones:
      hand: [[red squirrel (oak) / wild strawberries (birch)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {top: purple emperor (birch)}}
          - sapling
          - {card: sapling, slots: {left: squeaker (horse chestnut)}}
          - {card: sapling, slots: {bottom: moss (linden)}}
        seat 2: [sapling]
  moves:
    - play red squirrel (oak) / wild strawberries (birch)
    - face top red squirrel (oak)
  expect:
    moves: [place trees 2 top, place trees 3 top, place trees 4 top]

without a tree, a split card can only be a sapling:
  position:
    zones:
      hand: [[red squirrel (beech) / fire salamander (linden)]]
      deck: [linden, linden, linden, linden]
  moves:
    - play red squirrel (beech) / fire salamander (linden)
  expect:
    seat(1).trees: [sapling]

any number of hares share a slot:
  position:
    zones:
      hand: [[european hare (oak) / greater horseshoe bat (linden)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - card: sapling
            slots:
              left: [european hare (beech), european hare (birch), european hare (birch)]
  moves:
    - play european hare (oak) / greater horseshoe bat (linden)
    - face left european hare (oak)
  expect:
    count(seat(1).trees[1].slots[left]): 4
    scores: [16, 0]

a hare joins only hares:
  position:
    zones:
      hand: [[european hare (oak) / greater horseshoe bat (linden)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {left: squeaker (horse chestnut)}}
          - {card: sapling, slots: {left: european hare (beech)}}
          - sapling
  moves:
    - play european hare (oak) / greater horseshoe bat (linden)
    - face left european hare (oak)
  expect:
    moves: [place trees 2 left, place trees 3 left]

nothing else joins a hare:
  position:
    zones:
      hand: [[squeaker (horse chestnut) / red deer (oak)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {left: european hare (beech)}}
          - sapling
          - sapling
  moves:
    - play squeaker (horse chestnut) / red deer (oak)
    - face left squeaker (horse chestnut)
  expect:
    moves: [place trees 2 left, place trees 3 left]

a toad joins one toad, but not two:
  position:
    zones:
      hand: [[goshawk (oak) / common toad (sycamore)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: [common toad (silver fir), common toad (oak)]}}
          - {card: sapling, slots: {bottom: common toad (beech)}}
          - {card: sapling, slots: {bottom: moss (linden)}}
          - sapling
  moves:
    - play goshawk (oak) / common toad (sycamore)
    - face bottom common toad (sycamore)
  expect:
    moves: [place trees 2 bottom, place trees 4 bottom]

a clearing of nine cards stays:
  position:
    zones:
      hand: [[oak]]
      deck: [linden, linden, linden, linden]
      clearing: [birch, birch, birch, birch, birch, birch, birch, birch]
  moves:
    - play oak
  expect:
    count(clearing): 9

a clearing of ten cards is boxed at the end of the turn:
  position:
    zones:
      hand: [[birch]]
      deck: [linden, linden, linden, linden]
      clearing: [horse chestnut, horse chestnut, horse chestnut, horse chestnut, horse chestnut,
                 horse chestnut, horse chestnut, horse chestnut, horse chestnut]
  moves:
    - play birch
    - face tree birch
    - expect: {count(clearing): 10}
    - decline
  expect:
    clearing: []
    count(box): 10

an extra turn comes after the clearing is boxed:
  position:
    zones:
      hand: [[eurasian jay (birch) / fireflies (douglas fir), oak]]
      deck: [linden, linden, linden, linden]
      clearing: [birch, birch, birch, birch, birch, birch, birch, birch, birch]
      trees:
        seat 1: [sapling]
  moves:
    - play eurasian jay (birch) / fireflies (douglas fir)
    - face top eurasian jay (birch)
    - effect eurasian jay (birch) at trees 1 top 1
  expect:
    clearing: []
    to_move: [seat 1]

the effect comes before the bonus, and each may be declined:
  position:
    zones:
      hand: [[tawny owl (beech) / stag beetle (sycamore), beech, beech]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play tawny owl (beech) / stag beetle (sycamore)
    - face top tawny owl (beech)
    - decline
    - expect: {count(seat(1).hand): 0}
    - decline
  expect:
    count(seat(1).hand): 0
    to_move: [seat 2]

the bonus is still offered after a declined effect:
  position:
    zones:
      hand: [[tawny owl (beech) / stag beetle (sycamore), beech, beech]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play tawny owl (beech) / stag beetle (sycamore)
    - face top tawny owl (beech)
    - decline
    - bonus tawny owl (beech) at trees 1 top 1
  expect:
    count(seat(1).hand): 2
    to_move: [seat 2]

the bonus needs every paying card to bear the symbol:
  position:
    zones:
      hand: [[tawny owl (beech) / stag beetle (sycamore), beech, oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play tawny owl (beech) / stag beetle (sycamore)
    - face top tawny owl (beech)
    - payment beech
    - effect tawny owl (beech) at trees 1 top 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

either half of a paying card may bear the symbol:
  position:
    zones:
      hand:
        seat 1:
          - tawny owl (beech) / stag beetle (sycamore)
          - chaffinch (beech) / common toad (silver fir)
          - bullfinch (douglas fir) / hedgehog (beech)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play tawny owl (beech) / stag beetle (sycamore)
    - face top tawny owl (beech)
    - payment chaffinch (beech) / common toad (silver fir)
    - effect tawny owl (beech) at trees 1 top 1
    - bonus tawny owl (beech) at trees 1 top 1
  expect:
    count(seat(1).hand): 3
    to_move: [seat 2]

the symbol of the played card's other half earns no bonus:
  position:
    zones:
      hand: [[tawny owl (beech) / stag beetle (sycamore), sycamore, sycamore]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play tawny owl (beech) / stag beetle (sycamore)
    - face top tawny owl (beech)
    - effect tawny owl (beech) at trees 1 top 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

# Effects

a beech draws one:
  position:
    zones:
      hand: [[beech, oak]]
      deck: [linden, sycamore, oak]
  moves:
    - play beech
    - face tree beech
    - effect beech at trees 1
  expect:
    seat(1).hand: [sycamore]
    deck: [linden]
    to_move: [seat 2]

a birch draws one:
  position:
    zones:
      hand: [[birch]]
      deck: [linden, sycamore, oak]
  moves:
    - play birch
    - face tree birch
    - effect birch at trees 1
  expect:
    seat(1).hand: [sycamore]
    deck: [linden]
    to_move: [seat 2]

a woodpecker draws one:
  position:
    zones:
      hand: [[great spotted woodpecker (douglas fir) / wild strawberries (sycamore), oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play great spotted woodpecker (douglas fir) / wild strawberries (sycamore)
    - face top great spotted woodpecker (douglas fir)
    - effect great spotted woodpecker (douglas fir) at trees 1 top 1
  expect:
    seat(1).hand: [linden]
    to_move: [seat 2]

a pond turtle draws one:
  position:
    zones:
      hand: [[camberwell beauty (sycamore) / pond turtle (birch), oak, oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play camberwell beauty (sycamore) / pond turtle (birch)
    - face bottom pond turtle (birch)
    - effect pond turtle (birch) at trees 1 bottom 1
  expect:
    seat(1).hand: [linden]
    to_move: [seat 2]

tree ferns draw one:
  position:
    zones:
      hand: [[bullfinch (silver fir) / tree ferns (linden), oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play bullfinch (silver fir) / tree ferns (linden)
    - face bottom tree ferns (linden)
    - effect tree ferns (linden) at trees 1 bottom 1
  expect:
    seat(1).hand: [linden]
    to_move: [seat 2]

a beech marten draws one:
  position:
    zones:
      hand: [[barbastelle bat (silver fir) / beech marten (horse chestnut), oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play barbastelle bat (silver fir) / beech marten (horse chestnut)
    - face right beech marten (horse chestnut)
    - effect beech marten (horse chestnut) at trees 1 right 1
  expect:
    seat(1).hand: [linden]
    to_move: [seat 2]

a tawny owl draws one, and two more as a bonus:
  position:
    zones:
      hand: [[tawny owl (beech) / stag beetle (sycamore), beech, beech]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play tawny owl (beech) / stag beetle (sycamore)
    - face top tawny owl (beech)
    - effect tawny owl (beech) at trees 1 top 1
    - expect: {count(seat(1).hand): 1}
    - bonus tawny owl (beech) at trees 1 top 1
  expect:
    count(seat(1).hand): 3
    to_move: [seat 2]

a jay gives one extra turn:
  position:
    zones:
      hand: [[eurasian jay (birch) / fireflies (douglas fir), oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play eurasian jay (birch) / fireflies (douglas fir)
    - face top eurasian jay (birch)
    - effect eurasian jay (birch) at trees 1 top 1
    - expect: {to_move: [seat 1]}
    - draw
    - draw
  expect:
    count(seat(1).hand): 2
    to_move: [seat 2]

a fox draws one for each hare, all or none:
  position:
    zones:
      hand: [[red fox (beech) / squeaker (oak), oak, oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {right: [european hare (linden), european hare (sycamore)]}}
          - {card: sapling, slots: {right: european hare (sycamore)}}
  moves:
    - play red fox (beech) / squeaker (oak)
    - face left red fox (beech)
    - place trees 1 left
    - expect: {count(moves): 2}
    - effect red fox (beech) at trees 1 left 1
  expect:
    count(seat(1).hand): 3
    to_move: [seat 2]

a wolf draws one for each deer, and gives an extra turn as a bonus:
  position:
    zones:
      hand: [[wolf (sycamore) / greater horseshoe bat (linden), sycamore, sycamore, sycamore]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {right: roe deer (birch)}}
          - {card: sapling, slots: {right: fallow deer (birch)}}
          - {card: sapling, slots: {right: squeaker (oak)}}
  moves:
    - play wolf (sycamore) / greater horseshoe bat (linden)
    - face left wolf (sycamore)
    - place trees 1 left
    - effect wolf (sycamore) at trees 1 left 1
    - bonus wolf (sycamore) at trees 1 left 1
  expect:
    count(seat(1).hand): 2
    to_move: [seat 1]

a draw effect stops at the hand limit:
  position:
    zones:
      hand:
        seat 1:
          - lynx (horse chestnut) / red fox (douglas fir)
          - oak
          - oak
          - birch
          - birch
          - birch
          - birch
          - birch
          - birch
          - birch
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - card: sapling
            slots:
              left: [european hare (beech), european hare (birch), european hare (birch),
                     european hare (oak)]
  moves:
    - play lynx (horse chestnut) / red fox (douglas fir)
    - face right red fox (douglas fir)
    - payment oak
    - payment oak
    - effect red fox (douglas fir) at trees 1 right 1
  expect:
    count(seat(1).hand): 10
    count(deck): 1
    to_move: [seat 2]

a bear takes the whole clearing, with its own payment, into the cave:
  position:
    zones:
      hand: [[brown bear (linden) / raccoon (silver fir), oak, oak, oak]]
      deck: [linden, linden, linden, linden]
      clearing: [birch, birch]
      trees:
        seat 1: [sapling]
  moves:
    - play brown bear (linden) / raccoon (silver fir)
    - face left brown bear (linden)
    - effect brown bear (linden) at trees 1 left 1
  expect:
    clearing: []
    count(seat(1).cave): 5
    scores: [5, 0]
    to_move: [seat 2]

a bear's bonus is a card and an extra turn:
  position:
    zones:
      hand: [[brown bear (linden) / raccoon (silver fir), linden, linden, linden]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play brown bear (linden) / raccoon (silver fir)
    - face left brown bear (linden)
    - decline
    - bonus brown bear (linden) at trees 1 left 1
  expect:
    count(clearing): 3
    count(seat(1).hand): 1
    to_move: [seat 1]

a raccoon puts hand cards into the cave, and draws as many:
  position:
    zones:
      hand: [[raccoon (douglas fir) / european hare (sycamore), oak, birch, beech, sycamore]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play raccoon (douglas fir) / european hare (sycamore)
    - face left raccoon (douglas fir)
    - payment oak
    - effect raccoon (douglas fir) at trees 1 left 1
    - stash birch
    - cards beech
    - done
  expect:
    seat(1).cave: [birch, beech]
    seat(1).hand: [sycamore, linden, linden]
    scores: [2, 0]
    to_move: [seat 2]

a raccoon may put no card into the cave:
  position:
    zones:
      hand: [[raccoon (douglas fir) / european hare (sycamore), oak, sycamore]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play raccoon (douglas fir) / european hare (sycamore)
    - face left raccoon (douglas fir)
    - payment oak
    - effect raccoon (douglas fir) at trees 1 left 1
    - stash (nothing)
  expect:
    seat(1).cave: []
    seat(1).hand: [sycamore]
    to_move: [seat 2]

a gnat places any number of bats, unpaid:
  position:
    zones:
      hand:
        seat 1:
          - gnat (birch) / violet carpenter bee (douglas fir)
          - european fat dormouse (beech) / barbastelle bat (oak)
          - bechsteins bat (beech) / european fat dormouse (oak)
          - red squirrel (beech) / fire salamander (linden)
          - european hare (oak) / greater horseshoe bat (linden)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling, sapling]
  moves:
    - play gnat (birch) / violet carpenter bee (douglas fir)
    - face left gnat (birch)
    - place trees 1 left
    - effect gnat (birch) at trees 1 left 1
    - refused: place_free red squirrel (beech) / fire salamander (linden)
    - place_free european fat dormouse (beech) / barbastelle bat (oak)
    - place trees 1 right
    - place_free bechsteins bat (beech) / european fat dormouse (oak)
    - done
  expect:
    count(c in forest(seat(1)) where bat in c.species.tags): 2
    count(seat(1).hand): 2
    clearing: []
    to_move: [seat 2]

# Bonuses

a Douglas fir gives an extra turn as a bonus:
  position:
    zones:
      hand: [[douglas fir, douglas fir, douglas fir]]
      deck: [linden, linden, linden, linden]
  moves:
    - play douglas fir
    - face tree douglas fir
    - bonus douglas fir at trees 1
  expect:
    to_move: [seat 1]

an oak gives an extra turn as a bonus:
  position:
    zones:
      hand: [[oak, oak, oak]]
      deck: [linden, linden, linden, linden]
  moves:
    - play oak
    - face tree oak
    - bonus oak at trees 1
  expect:
    to_move: [seat 1]

a hedgehog draws one as a bonus:
  position:
    zones:
      hand: [[peacock butterfly (silver fir) / hedgehog (oak), oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play peacock butterfly (silver fir) / hedgehog (oak)
    - face bottom hedgehog (oak)
    - bonus hedgehog (oak) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a roe deer draws one as a bonus:
  position:
    zones:
      hand: [[fallow deer (linden) / roe deer (birch), birch, birch]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play fallow deer (linden) / roe deer (birch)
    - face right roe deer (birch)
    - bonus roe deer (birch) at trees 1 right 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a fallow deer draws two as a bonus:
  position:
    zones:
      hand: [[european badger (horse chestnut) / fallow deer (birch), birch, birch]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play european badger (horse chestnut) / fallow deer (birch)
    - face right fallow deer (birch)
    - bonus fallow deer (birch) at trees 1 right 1
  expect:
    count(seat(1).hand): 2
    to_move: [seat 2]

a silver fir places a pawed animal free as a bonus:
  position:
    zones:
      hand: [[silver fir, silver fir, silver fir, wolf (sycamore) / greater horseshoe bat (linden)]]
      deck: [linden, linden, linden, linden]
  moves:
    - play silver fir
    - face tree silver fir
    - payment silver fir
    - payment silver fir
    - bonus silver fir at trees 1
    - place_free wolf (sycamore) / greater horseshoe bat (linden)
  expect:
    c.species for c in forest(seat(1)): [silver_fir, wolf]
    to_move: [seat 2]

a fire salamander places a pawed animal free as a bonus:
  position:
    zones:
      hand:
        seat 1:
          - red squirrel (beech) / fire salamander (linden)
          - linden
          - wolf (sycamore) / greater horseshoe bat (linden)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play red squirrel (beech) / fire salamander (linden)
    - face bottom fire salamander (linden)
    - payment linden
    - bonus fire salamander (linden) at trees 1 bottom 1
    - place_free wolf (sycamore) / greater horseshoe bat (linden)
  expect:
    c.species for c in forest(seat(1)): [sapling, fire_salamander, wolf]
    to_move: [seat 2]

a badger places a pawed animal free as a bonus:
  position:
    zones:
      hand:
        seat 1:
          - european badger (horse chestnut) / fallow deer (birch)
          - horse chestnut
          - red deer (linden) / brown bear (beech)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play european badger (horse chestnut) / fallow deer (birch)
    - face left european badger (horse chestnut)
    - payment horse chestnut
    - bonus european badger (horse chestnut) at trees 1 left 1
    - place_free red deer (linden) / brown bear (beech)
  expect:
    c.species for c in forest(seat(1)): [sapling, european_badger, brown_bear]
    to_move: [seat 2]

a stag beetle places a bird free as a bonus:
  position:
    zones:
      hand:
        seat 1:
          - chaffinch (sycamore) / stag beetle (birch)
          - birch
          - birch
          - goshawk (douglas fir) / moss (linden)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play chaffinch (sycamore) / stag beetle (birch)
    - face bottom stag beetle (birch)
    - payment birch
    - payment birch
    - bonus stag beetle (birch) at trees 1 bottom 1
    - place_free goshawk (douglas fir) / moss (linden)
  expect:
    c.species for c in forest(seat(1)): [sapling, goshawk, stag_beetle]
    to_move: [seat 2]

a red deer places a deer free as a bonus:
  position:
    zones:
      hand:
        seat 1:
          - red deer (linden) / brown bear (beech)
          - linden
          - linden
          - european badger (horse chestnut) / fallow deer (birch)
          - wild boar (birch) / beech marten (oak)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play red deer (linden) / brown bear (beech)
    - face left red deer (linden)
    - payment linden
    - payment linden
    - bonus red deer (linden) at trees 1 left 1
    - refused: place_free wild boar (birch) / beech marten (oak)
    - place_free european badger (horse chestnut) / fallow deer (birch)
  expect:
    c.species for c in forest(seat(1)): [sapling, red_deer, fallow_deer]
    to_move: [seat 2]

a card placed free gives no effect or bonus:
  position:
    zones:
      hand:
        seat 1:
          - chaffinch (sycamore) / stag beetle (birch)
          - birch
          - birch
          - tawny owl (beech) / stag beetle (sycamore)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play chaffinch (sycamore) / stag beetle (birch)
    - face bottom stag beetle (birch)
    - payment birch
    - payment birch
    - bonus stag beetle (birch) at trees 1 bottom 1
    - place_free tawny owl (beech) / stag beetle (sycamore)
  expect:
    count(seat(1).hand): 0
    to_move: [seat 2]

a card placed free needs the type on the half placed, and a free slot for it:
  text: The squirrel has no slot, and neither the bat nor the boar is a pawed animal.
  position:
    zones:
      hand:
        seat 1:
          - red squirrel (beech) / fire salamander (linden)
          - linden
          - red squirrel (douglas fir) / common toad (horse chestnut)
          - oak
          - barbastelle bat (horse chestnut) / wild boar (oak)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {top: purple emperor (birch)}}
  moves:
    - play red squirrel (beech) / fire salamander (linden)
    - face bottom fire salamander (linden)
    - payment linden
    - bonus fire salamander (linden) at trees 1 bottom 1
  expect:
    moves: [decline]

# Mushrooms

a chanterelle draws for a tree, after its card is turned up and before its effect:
  position:
    zones:
      hand: [[birch]]
      deck: [linden, sycamore, oak]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: chanterelle (birch)}}
  moves:
    - play birch
    - face tree birch
    - expect: {clearing: [oak]}
    - mushroom_draw chanterelle (birch) at trees 1 bottom 1
    - expect: {seat(1).hand: [sycamore]}
    - effect birch at trees 2
  expect:
    seat(1).hand: [sycamore, linden]
    to_move: [seat 2]

a chanterelle draws for a sapling:
  position:
    zones:
      hand: [[oak]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: chanterelle (birch)}}
  moves:
    - play oak
    - mushroom_draw chanterelle (birch) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a fly agaric draws for a pawed animal:
  position:
    zones:
      hand: [[red squirrel (beech) / fire salamander (linden)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fly agaric (silver fir)}}
  moves:
    - play red squirrel (beech) / fire salamander (linden)
    - face top red squirrel (beech)
    - mushroom_draw fly agaric (silver fir) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a penny bun draws for a card above a tree:
  position:
    zones:
      hand: [[purple emperor (birch) / tree frog (oak)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
  moves:
    - play purple emperor (birch) / tree frog (oak)
    - face top purple emperor (birch)
    - mushroom_draw penny bun (douglas fir) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a parasol mushroom draws for a card below a tree:
  position:
    zones:
      hand: [[goshawk (douglas fir) / moss (linden)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: parasol mushroom (horse chestnut)}}
          - sapling
  moves:
    - play goshawk (douglas fir) / moss (linden)
    - face bottom moss (linden)
    - mushroom_draw parasol mushroom (horse chestnut) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

no mushroom draws for other cards:
  position:
    zones:
      hand: [[squeaker (horse chestnut) / red deer (oak)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: chanterelle (birch)}}
          - {card: sapling, slots: {bottom: fly agaric (silver fir)}}
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
          - {card: sapling, slots: {bottom: parasol mushroom (horse chestnut)}}
  moves:
    - play squeaker (horse chestnut) / red deer (oak)
    - face left squeaker (horse chestnut)
    - place trees 1 left
  expect:
    count(seat(1).hand): 0
    to_move: [seat 2]

each copy of a mushroom draws by itself, and may be declined:
  position:
    zones:
      hand: [[red squirrel (beech) / fire salamander (linden)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
          - {card: sapling, slots: {bottom: fly agaric (silver fir)}}
  moves:
    - play red squirrel (beech) / fire salamander (linden)
    - face top red squirrel (beech)
    - place trees 1 top
    - mushroom_draw penny bun (douglas fir) at trees 1 bottom 1
    - mushroom_draw penny bun (douglas fir) at trees 2 bottom 1
    - decline
  expect:
    count(seat(1).hand): 2
    to_move: [seat 2]

an opponent's mushroom does not draw:
  position:
    zones:
      hand: [[purple emperor (birch) / tree frog (oak)]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
        seat 2:
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
  moves:
    - play purple emperor (birch) / tree frog (oak)
    - face top purple emperor (birch)
  expect:
    count(p.hand) for p in players: [0, 0]
    moves: [draw]
    to_move: [seat 2]

a mushroom works from your next turn on:
  position:
    zones:
      hand:
        seat 1:
          - bullfinch (douglas fir) / parasol mushroom (horse chestnut)
          - oak
          - oak
          - goshawk (douglas fir) / moss (linden)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling, sapling]
  moves:
    - play bullfinch (douglas fir) / parasol mushroom (horse chestnut)
    - face bottom parasol mushroom (horse chestnut)
    - place trees 1 bottom
    - payment oak
    - payment oak
    - expect: {to_move: [seat 2]}
    - draw
    - draw
    - play goshawk (douglas fir) / moss (linden)
    - face bottom moss (linden)
    - mushroom_draw parasol mushroom (horse chestnut) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a card placed free triggers mushrooms:
  position:
    zones:
      hand:
        seat 1:
          - chaffinch (sycamore) / stag beetle (birch)
          - birch
          - birch
          - goshawk (douglas fir) / moss (linden)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
          - sapling
  moves:
    - play chaffinch (sycamore) / stag beetle (birch)
    - face bottom stag beetle (birch)
    - payment birch
    - payment birch
    - bonus stag beetle (birch) at trees 2 bottom 1
    - place_free goshawk (douglas fir) / moss (linden)
    - place trees 1 top
    - mushroom_draw penny bun (douglas fir) at trees 1 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

# The mole

a mole plays several cards, pays for each, and resolves them in any order:
  position:
    zones:
      hand:
        seat 1:
          - large tortoiseshell (beech) / mole (sycamore)
          - oak
          - oak
          - beech marten (beech) / bechsteins bat (birch)
          - birch
          - eurasian jay (birch) / fireflies (douglas fir)
          - beech
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - play beech marten (beech) / bechsteins bat (birch)
    - face left beech marten (beech)
    - payment birch
    - play eurasian jay (birch) / fireflies (douglas fir)
    - face top eurasian jay (birch)
    - done
    - resolve eurasian jay (birch) at trees 1 top 1
    - effect eurasian jay (birch) at trees 1 top 1
    - effect beech marten (beech) at trees 1 left 1
  expect:
    c.species for c in forest(seat(1)): [sapling, eurasian_jay, mole, beech_marten]
    count(clearing): 4
    count(seat(1).hand): 1
    to_move: [seat 1]

a mole may play no card:
  position:
    zones:
      hand: [[large tortoiseshell (beech) / mole (sycamore), oak, oak, birch]]
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - done
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a mole's own mushroom draws can join its batch:
  position:
    zones:
      hand: [[large tortoiseshell (beech) / mole (sycamore), oak, oak]]
      deck: [linden, linden, birch]
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fly agaric (silver fir)}}
          - sapling
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - mushroom_draw fly agaric (silver fir) at trees 1 bottom 1
    - effect mole (sycamore) at trees 2 bottom 1
    - play birch
    - face tree birch
    - done
    - effect birch at trees 3
  expect:
    seat(1).trees: [sapling, sapling, birch]
    to_move: [seat 2]

cards drawn while a batch resolves can neither join it nor pay:
  position:
    zones:
      hand: [[large tortoiseshell (beech) / mole (sycamore), oak, oak, birch]]
      deck: [linden, birch, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - play birch
    - face tree birch
    - done
    - effect birch at trees 2
  expect:
    seat(1).hand: [birch]
    to_move: [seat 2]

a batch may hold saplings and their dwellers, and its trees turn up cards as they resolve:
  position:
    zones:
      hand:
        seat 1:
          - large tortoiseshell (beech) / mole (sycamore)
          - oak
          - oak
          - beech
          - red squirrel (beech) / fire salamander (linden)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1:
          - {card: sapling, slots: {top: purple emperor (birch)}}
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - play beech
    - face back sapling
    - play red squirrel (beech) / fire salamander (linden)
    - face top red squirrel (beech)
    - done
    - expect: {count(clearing): 2}
    - resolve red squirrel (beech) at trees 2 top 1
  expect:
    c.species for c in attached(seat(1).trees[2]): [red_squirrel]
    clearing: [oak, oak, linden]
    to_move: [seat 2]

each card of a batch earns its bonus by its own payment:
  position:
    zones:
      hand:
        seat 1:
          - large tortoiseshell (beech) / mole (sycamore)
          - birch
          - birch
          - oak
          - oak
          - oak
          - douglas fir
          - beech
          - beech
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - payment birch
    - payment birch
    - effect mole (sycamore) at trees 1 bottom 1
    - play oak
    - face tree oak
    - payment oak
    - payment oak
    - play douglas fir
    - face tree douglas fir
    - done
    - resolve douglas fir at trees 3
    - bonus oak at trees 2
    - expect: {to_move: [seat 1]}
    - draw
    - draw
  expect:
    to_move: [seat 2]

extra turns add up:
  position:
    zones:
      hand:
        seat 1:
          - large tortoiseshell (beech) / mole (sycamore)
          - oak
          - oak
          - eurasian jay (birch) / fireflies (douglas fir)
          - beech
          - eurasian jay (sycamore) / fly agaric (silver fir)
          - beech
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling, sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - place trees 1 bottom
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - play eurasian jay (birch) / fireflies (douglas fir)
    - face top eurasian jay (birch)
    - place trees 1 top
    - payment beech
    - play eurasian jay (sycamore) / fly agaric (silver fir)
    - face top eurasian jay (sycamore)
    - done
    - resolve eurasian jay (birch) at trees 1 top 1
    - effect eurasian jay (birch) at trees 1 top 1
    - effect eurasian jay (sycamore) at trees 2 top 1
    - draw
    - draw
    - expect: {to_move: [seat 1]}
    - draw
    - draw
  expect:
    count(seat(1).hand): 4
    to_move: [seat 2]

a mushroom does not work for its own batch, but does in an extra turn:
  position:
    zones:
      hand:
        seat 1:
          - large tortoiseshell (beech) / mole (sycamore)
          - oak
          - oak
          - great spotted woodpecker (linden) / penny bun (douglas fir)
          - beech
          - beech
          - eurasian jay (birch) / fireflies (douglas fir)
          - birch
          - purple emperor (birch) / tree frog (oak)
      deck: [linden, linden, linden, linden]
      trees:
        seat 1: [sapling, sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - place trees 1 bottom
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - play great spotted woodpecker (linden) / penny bun (douglas fir)
    - face bottom penny bun (douglas fir)
    - payment beech
    - payment beech
    - play eurasian jay (birch) / fireflies (douglas fir)
    - face top eurasian jay (birch)
    - place trees 1 top
    - payment birch
    - done
    - resolve penny bun (douglas fir) at trees 2 bottom 1
    - effect eurasian jay (birch) at trees 1 top 1
    - expect: {count(seat(1).hand): 1}
    - play purple emperor (birch) / tree frog (oak)
    - face top purple emperor (birch)
    - mushroom_draw penny bun (douglas fir) at trees 2 bottom 1
  expect:
    count(seat(1).hand): 1
    to_move: [seat 2]

a mole within a mole's batch opens a batch of its own:
  text: The birch draws a squirrel, which joins the second batch. The jay waits in the first.
  position:
    zones:
      hand:
        seat 1:
          - large tortoiseshell (beech) / mole (sycamore)
          - oak
          - oak
          - large tortoiseshell (sycamore) / mole (oak)
          - beech
          - beech
          - birch
          - eurasian jay (birch) / fireflies (douglas fir)
          - horse chestnut
      deck: [linden, red squirrel (beech) / fire salamander (linden), linden]
      trees:
        seat 1: [sapling, sapling]
  moves:
    - play large tortoiseshell (beech) / mole (sycamore)
    - face bottom mole (sycamore)
    - place trees 1 bottom
    - payment oak
    - payment oak
    - effect mole (sycamore) at trees 1 bottom 1
    - play large tortoiseshell (sycamore) / mole (oak)
    - face bottom mole (oak)
    - payment beech
    - payment beech
    - play birch
    - face tree birch
    - play eurasian jay (birch) / fireflies (douglas fir)
    - face top eurasian jay (birch)
    - place trees 1 top
    - done
    - resolve birch at trees 3
    - effect birch at trees 3
    - resolve mole (oak) at trees 2 bottom 1
    - effect mole (oak) at trees 2 bottom 1
    - play red squirrel (beech) / fire salamander (linden)
    - face top red squirrel (beech)
    - place trees 2 top
    - done
    - effect eurasian jay (birch) at trees 1 top 1
  expect:
    c.species for c in forest(seat(1)):
      [sapling, sapling, birch, eurasian_jay, mole, red_squirrel, mole]
    to_move: [seat 1]

# The end

a drawn winter is set aside and replaced:
  position:
    zones:
      deck: [linden, oak, winter, winter]
  moves:
    - draw
  expect:
    winters: [winter, winter]
    seat(1).hand: [oak]
    over: false

a winter that a tree turns up is set aside and replaced:
  position:
    zones:
      hand: [[birch]]
      deck: [linden, oak, winter]
  moves:
    - play birch
    - face back sapling
  expect:
    winters: [winter]
    clearing: [oak]

the third winter ends the game at once:
  position:
    zones:
      deck: [oak, winter]
      winters: [winter, winter]
      trees:
        seat 1: [birch]
        seat 2: [douglas fir]
  moves:
    - draw
  expect:
    over: true
    count(seat(1).hand): 0
    scores: [1, 5]
    winners: [seat 2]

the third winter ends the game in the middle of a draw effect:
  position:
    zones:
      hand: [[red fox (beech) / squeaker (oak), oak, oak]]
      deck: [linden, winter, birch]
      winters: [winter, winter]
      trees:
        seat 1:
          - card: sapling
            slots:
              right: [european hare (linden), european hare (sycamore), european hare (sycamore)]
  moves:
    - play red fox (beech) / squeaker (oak)
    - face left red fox (beech)
    - effect red fox (beech) at trees 1 left 1
  expect:
    over: true
    seat(1).hand: [birch]
    deck: [linden]
    scores: [15, 0]

a card whose play reveals the third winter stays and scores:
  position:
    zones:
      hand: [[douglas fir, oak, oak]]
      deck: [linden, winter]
      winters: [winter, winter]
  moves:
    - play douglas fir
    - face tree douglas fir
  expect:
    over: true
    scores: [5, 0]

a tie is a shared win:
  position:
    zones:
      deck: [winter]
      winters: [winter, winter]
      trees:
        seat 1: [birch]
        seat 2: [birch]
  moves:
    - draw
  expect:
    winners: [seat 1, seat 2]

each cave card scores 1, and hand cards nothing:
  position:
    zones:
      hand: [[douglas fir]]
      cave: [[oak, douglas fir, birch]]
  expect:
    scores: [3, 0]

# Scoring trees

beeches score 5 each from four on:
  position:
    zones:
      trees:
        seat 1: [beech, beech, beech, beech]
        seat 2: [beech, beech, beech]
  expect:
    scores: [20, 0]

a birch scores 1, and a Douglas fir 5:
  position:
    zones:
      trees:
        seat 1: [birch, birch, birch]
        seat 2: [douglas fir, douglas fir]
  expect:
    scores: [3, 10]

horse chestnuts score their number squared:
  players: 3
  position:
    zones:
      trees:
        seat 1: [horse chestnut]
        seat 2: [horse chestnut, horse chestnut, horse chestnut, horse chestnut]
        seat 3: [horse chestnut, horse chestnut, horse chestnut, horse chestnut, horse chestnut,
                 horse chestnut]
  expect:
    scores: [1, 16, 36]

seven horse chestnuts score 49:
  position:
    zones:
      trees:
        seat 1: [horse chestnut, horse chestnut, horse chestnut, horse chestnut, horse chestnut,
                 horse chestnut, horse chestnut]
  expect:
    scores: [49, 0]

more horse chestnuts still score 49:
  position:
    zones:
      trees:
        seat 1: [horse chestnut, horse chestnut, horse chestnut, horse chestnut, horse chestnut,
                 horse chestnut, horse chestnut, horse chestnut, horse chestnut]
  expect:
    scores: [49, 0]

lindens score 3 for whoever has most, also in a shared lead, and otherwise 1:
  players: 3
  position:
    zones:
      trees:
        seat 1: [linden, linden, linden]
        seat 2: [linden, linden, linden]
        seat 3: [linden, linden]
  expect:
    scores: [9, 9, 2]

oaks score 10 with all eight tree species:
  text: Birch 1, Douglas fir 5, chestnut 1, linden 3, sycamore 9 and the oaks 20.
  position:
    zones:
      trees:
        seat 1: [beech, birch, douglas fir, horse chestnut, linden, silver fir, sycamore, oak, oak]
  expect:
    scores: [39, 0]

wild strawberries score 10 with all eight tree species:
  text: Birch 1, Douglas fir 5, chestnut 1, linden 3, sycamore 8, oak 10 and strawberries 10.
  position:
    zones:
      trees:
        seat 1:
          - beech
          - birch
          - douglas fir
          - horse chestnut
          - linden
          - silver fir
          - sycamore
          - {card: oak, slots: {bottom: wild strawberries (sycamore)}}
  expect:
    scores: [38, 0]

a sapling is not an eighth species:
  text: Birch 1, Douglas fir 5, chestnut 1, linden 3 and sycamore 8.
  position:
    zones:
      trees:
        seat 1:
          - birch
          - douglas fir
          - horse chestnut
          - linden
          - silver fir
          - sycamore
          - oak
          - {card: sapling, slots: {bottom: wild strawberries (sycamore)}}
  expect:
    scores: [18, 0]

a silver fir scores 2 for each card on it, also in a shared slot:
  text: The two hares score 4 themselves.
  position:
    zones:
      trees:
        seat 1:
          - card: silver fir
            slots:
              top: purple emperor (birch)
              left: [european hare (beech), european hare (birch)]
          - {card: sapling, slots: {bottom: moss (linden)}}
  expect:
    scores: [10, 0]

a sycamore scores 1 for each tree, saplings too, but not for bees:
  position:
    zones:
      trees:
        seat 1:
          - {card: sycamore, slots: {right: violet carpenter bee (douglas fir)}}
          - sycamore
          - oak
          - sapling
  expect:
    scores: [8, 0]

# Scoring carpenter bees

the publisher's three beeches and a bee score 15:
  position:
    zones:
      trees:
        seat 1:
          - beech
          - beech
          - {card: beech, slots: {right: violet carpenter bee (douglas fir)}}
  expect:
    scores: [15, 0]

the publisher's two beeches and two bees score 10:
  position:
    zones:
      trees:
        seat 1:
          - {card: beech, slots: {right: violet carpenter bee (douglas fir)}}
          - {card: beech, slots: {right: violet carpenter bee (douglas fir)}}
  expect:
    scores: [10, 0]

the publisher's two chestnuts and a bee score 9:
  position:
    zones:
      trees:
        seat 1:
          - horse chestnut
          - {card: horse chestnut, slots: {right: violet carpenter bee (douglas fir)}}
  expect:
    scores: [9, 0]

the publisher's three lindens and a bee, against four lindens, score 9:
  position:
    zones:
      trees:
        seat 1:
          - linden
          - linden
          - {card: linden, slots: {right: violet carpenter bee (douglas fir)}}
        seat 2: [linden, linden, linden, linden]
  expect:
    scores: [9, 12]

a bee also counts in an opponent's forest:
  position:
    zones:
      trees:
        seat 1: [linden, linden]
        seat 2:
          - linden
          - {card: linden, slots: {right: violet carpenter bee (douglas fir)}}
  expect:
    scores: [2, 6]

a bee adds only to the species of its host:
  position:
    zones:
      trees:
        seat 1:
          - beech
          - beech
          - beech
          - {card: oak, slots: {right: violet carpenter bee (douglas fir)}}
  expect:
    scores: [0, 0]

a bee on a sapling counts for moss:
  position:
    zones:
      trees:
        seat 1:
          - oak
          - oak
          - oak
          - oak
          - oak
          - oak
          - oak
          - {card: sapling, slots: {bottom: moss (linden)}}
          - {card: sapling, slots: {right: violet carpenter bee (douglas fir)}}
  expect:
    scores: [10, 0]

a bee on a sapling counts for the woodpecker:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              top: great spotted woodpecker (douglas fir)
              right: violet carpenter bee (douglas fir)
        seat 2:
          - {card: sapling, slots: {top: great spotted woodpecker (linden)}}
          - sapling
  expect:
    scores: [10, 10]

# Scoring above the trees

a bullfinch scores 2 for each insect, butterflies too:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              top: bullfinch (douglas fir)
              bottom: fireflies (linden)
              right: gnat (oak)
          - {card: sapling, slots: {top: purple emperor (birch)}}
  expect:
    scores: [6, 0]

a chaffinch scores 5 on a beech only:
  position:
    zones:
      trees:
        seat 1:
          - {card: beech, slots: {top: chaffinch (beech)}}
        seat 2:
          - {card: oak, slots: {top: chaffinch (birch)}}
  expect:
    scores: [5, 0]

a red squirrel scores 5 on an oak only:
  position:
    zones:
      trees:
        seat 1:
          - {card: oak, slots: {top: red squirrel (beech)}}
        seat 2:
          - {card: beech, slots: {top: red squirrel (douglas fir)}}
  expect:
    scores: [5, 0]

a jay scores 3, and a tawny owl 5:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: eurasian jay (birch)}}
        seat 2:
          - {card: sapling, slots: {top: tawny owl (beech)}}
  expect:
    scores: [3, 5]

a goshawk scores 3 for each bird, itself too:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: goshawk (douglas fir)}}
          - {card: sapling, slots: {top: goshawk (oak)}}
          - {card: sapling, slots: {top: chaffinch (beech)}}
  expect:
    scores: [18, 0]

a woodpecker scores 10 with most trees, saplings too, also in a shared lead:
  players: 3
  position:
    zones:
      trees:
        seat 1:
          - oak
          - {card: oak, slots: {top: great spotted woodpecker (douglas fir)}}
        seat 2:
          - oak
          - {card: sapling, slots: {top: great spotted woodpecker (linden)}}
        seat 3:
          - {card: oak, slots: {top: great spotted woodpecker (linden)}}
  expect:
    scores: [10, 10, 0]

sets of one, two and three butterflies score 0, 3 and 6:
  players: 3
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: camberwell beauty (birch)}}
        seat 2:
          - {card: sapling, slots: {top: camberwell beauty (horse chestnut)}}
          - {card: sapling, slots: {top: large tortoiseshell (beech)}}
        seat 3:
          - {card: sapling, slots: {top: camberwell beauty (sycamore)}}
          - {card: sapling, slots: {top: large tortoiseshell (silver fir)}}
          - {card: sapling, slots: {top: peacock butterfly (horse chestnut)}}
  expect:
    scores: [0, 3, 6]

sets of four and five butterflies score 12 and 20:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: camberwell beauty (birch)}}
          - {card: sapling, slots: {top: large tortoiseshell (beech)}}
          - {card: sapling, slots: {top: peacock butterfly (horse chestnut)}}
          - {card: sapling, slots: {top: purple emperor (birch)}}
        seat 2:
          - {card: sapling, slots: {top: camberwell beauty (horse chestnut)}}
          - {card: sapling, slots: {top: large tortoiseshell (silver fir)}}
          - {card: sapling, slots: {top: peacock butterfly (linden)}}
          - {card: sapling, slots: {top: purple emperor (horse chestnut)}}
          - {card: sapling, slots: {top: silver washed fritillary (beech)}}
  expect:
    scores: [12, 20]

butterflies form as many sets as needed:
  text: A set of three, a set of two, and one left over.
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: camberwell beauty (birch)}}
          - {card: sapling, slots: {top: camberwell beauty (horse chestnut)}}
          - {card: sapling, slots: {top: camberwell beauty (sycamore)}}
          - {card: sapling, slots: {top: large tortoiseshell (beech)}}
          - {card: sapling, slots: {top: large tortoiseshell (silver fir)}}
          - {card: sapling, slots: {top: peacock butterfly (horse chestnut)}}
  expect:
    scores: [9, 0]

# Scoring below the trees

blackberries score 2 for each plant, but not for trees or mushrooms:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: blackberries (birch)}}
          - {card: sapling, slots: {bottom: moss (linden)}}
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
  expect:
    scores: [4, 0]

moss scores 10 from ten trees on, saplings too:
  position:
    zones:
      trees:
        seat 1:
          - oak
          - oak
          - oak
          - oak
          - oak
          - oak
          - oak
          - sapling
          - sapling
          - {card: sapling, slots: {bottom: moss (linden)}}
        seat 2:
          - sapling
          - sapling
          - sapling
          - sapling
          - sapling
          - sapling
          - sapling
          - sapling
          - {card: sapling, slots: {bottom: moss (douglas fir)}}
  expect:
    scores: [10, 0]

tree ferns score 6 for each amphibian, and a fly agaric is none:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: tree ferns (linden)}}
          - {card: sapling, slots: {bottom: common toad (silver fir)}}
          - {card: sapling, slots: {bottom: tree frog (linden)}}
          - {card: sapling, slots: {bottom: fly agaric (silver fir)}}
  expect:
    scores: [12, 0]

mushrooms score nothing:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: chanterelle (birch)}}
          - {card: sapling, slots: {bottom: fly agaric (silver fir)}}
          - {card: sapling, slots: {bottom: parasol mushroom (horse chestnut)}}
          - {card: sapling, slots: {bottom: penny bun (douglas fir)}}
  expect:
    scores: [0, 0]

toads score 5 each when they share a slot:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: [common toad (silver fir), common toad (sycamore)]}}
        seat 2:
          - {card: sapling, slots: {bottom: common toad (oak)}}
          - {card: sapling, slots: {bottom: common toad (beech)}}
  expect:
    scores: [10, 0]

one and two fire salamanders score 5 and 15:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fire salamander (douglas fir)}}
        seat 2:
          - {card: sapling, slots: {bottom: fire salamander (linden)}}
          - {card: sapling, slots: {bottom: fire salamander (horse chestnut)}}
  expect:
    scores: [5, 15]

three fire salamanders score 25:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fire salamander (douglas fir)}}
          - {card: sapling, slots: {bottom: fire salamander (linden)}}
          - {card: sapling, slots: {bottom: fire salamander (horse chestnut)}}
  expect:
    scores: [25, 0]

one and three fireflies score 0 and 15:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fireflies (linden)}}
        seat 2:
          - {card: sapling, slots: {bottom: fireflies (douglas fir)}}
          - {card: sapling, slots: {bottom: fireflies (beech)}}
          - {card: sapling, slots: {bottom: fireflies (sycamore)}}
  expect:
    scores: [0, 15]

two fireflies score 10:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fireflies (linden)}}
          - {card: sapling, slots: {bottom: fireflies (douglas fir)}}
  expect:
    scores: [10, 0]

four fireflies score 20:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: fireflies (linden)}}
          - {card: sapling, slots: {bottom: fireflies (douglas fir)}}
          - {card: sapling, slots: {bottom: fireflies (beech)}}
          - {card: sapling, slots: {bottom: fireflies (sycamore)}}
  expect:
    scores: [20, 0]

a pond turtle scores 5, and a mole nothing:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {bottom: pond turtle (birch)}}
        seat 2:
          - {card: sapling, slots: {bottom: mole (sycamore)}}
  expect:
    scores: [5, 0]

a tree frog scores 5 for each gnat:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              bottom: tree frog (linden)
              left: gnat (birch)
              right: gnat (oak)
  expect:
    scores: [10, 0]

a hedgehog scores 2 for each butterfly:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {top: purple emperor (birch), bottom: hedgehog (beech)}}
          - {card: sapling, slots: {top: purple emperor (horse chestnut)}}
  expect:
    scores: [4, 0]

a stag beetle scores 1 for each pawed animal:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              top: red squirrel (beech)
              bottom: stag beetle (birch)
              left: raccoon (douglas fir)
              right: wild boar (oak)
  expect:
    scores: [2, 0]

a wood ant scores 2 for each card below a tree or a sapling:
  text: The two toads count singly, and score 10 themselves.
  position:
    zones:
      trees:
        seat 1:
          - {card: oak, slots: {bottom: wood ant (beech), top: purple emperor (birch)}}
          - {card: sapling, slots: {bottom: [common toad (silver fir), common toad (sycamore)]}}
  expect:
    scores: [16, 0]

# Scoring beside the trees

from three species of bat on, every bat scores 5:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              left: barbastelle bat (horse chestnut)
              right: barbastelle bat (oak)
          - card: sapling
            slots:
              left: bechsteins bat (beech)
              right: greater horseshoe bat (linden)
        seat 2:
          - card: sapling
            slots:
              left: brown long eared bat (sycamore)
              right: brown long eared bat (beech)
          - {card: sapling, slots: {left: bechsteins bat (oak)}}
  expect:
    scores: [20, 0]

all four species of bat score alike:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              left: barbastelle bat (horse chestnut)
              right: bechsteins bat (birch)
          - card: sapling
            slots:
              left: brown long eared bat (sycamore)
              right: greater horseshoe bat (linden)
  expect:
    scores: [20, 0]

a gnat scores 1 for each bat:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {left: gnat (birch), right: barbastelle bat (oak)}}
          - {card: sapling, slots: {left: barbastelle bat (horse chestnut)}}
  expect:
    scores: [2, 0]

a dormouse scores 15 with a bat across its own tree:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              left: european fat dormouse (silver fir)
              right: barbastelle bat (oak)
        seat 2:
          - {card: sapling, slots: {right: european fat dormouse (oak)}}
          - {card: sapling, slots: {left: brown long eared bat (sycamore)}}
  expect:
    scores: [15, 0]

a beech marten scores 5 for each tree or sapling with four sides in use:
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              top: purple emperor (birch)
              bottom: moss (linden)
              left: beech marten (beech)
              right: raccoon (silver fir)
          - card: oak
            slots:
              top: purple emperor (horse chestnut)
              bottom: moss (linden)
              left: wild boar (birch)
              right: lynx (linden)
          - card: oak
            slots:
              top: purple emperor (horse chestnut)
              bottom: common toad (silver fir)
              left: violet carpenter bee (silver fir)
  expect:
    scores: [10, 0]

a badger scores 2, and a bear and a raccoon nothing:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {right: european badger (douglas fir)}}
        seat 2:
          - {card: sapling, slots: {left: brown bear (linden), right: raccoon (birch)}}
  expect:
    scores: [2, 0]

each hare scores 1 for each hare in the forest:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {left: [european hare (beech), european hare (birch)]}}
          - {card: sapling, slots: {right: european hare (linden)}}
  expect:
    scores: [9, 0]

a fox scores 2 for each hare:
  text: The two hares score 4 themselves.
  position:
    zones:
      trees:
        seat 1:
          - card: sapling
            slots:
              left: [european hare (beech), european hare (birch)]
              right: red fox (oak)
  expect:
    scores: [8, 0]

a lynx scores 10 if you have a roe deer:
  text: The roe deer scores 3 for itself.
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {left: lynx (douglas fir), right: roe deer (birch)}}
        seat 2:
          - {card: sapling, slots: {left: lynx (douglas fir)}}
  expect:
    scores: [13, 0]

a wolf scores 5 for each deer:
  text: The red deer scores 2 for the saplings.
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {left: wolf (douglas fir), right: red deer (horse chestnut)}}
          - {card: sapling, slots: {right: wild boar (oak)}}
  expect:
    scores: [7, 0]

a fallow deer scores 3 for each hoofed animal, itself too:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {left: fallow deer (linden), right: wild boar (oak)}}
  expect:
    scores: [6, 0]

a red deer scores 1 for each tree, sapling and plant, but not for bees:
  position:
    zones:
      trees:
        seat 1:
          - card: oak
            slots:
              bottom: moss (linden)
              left: red deer (linden)
              right: violet carpenter bee (douglas fir)
          - sapling
  expect:
    scores: [3, 0]

a roe deer scores 3 for each card that shows its symbol:
  text: The beech, the chaffinch and the deer. Hidden halves have none. The chaffinch scores 5.
  position:
    zones:
      trees:
        seat 1:
          - {card: beech, slots: {top: chaffinch (beech), right: roe deer (beech)}}
          - {card: sapling, slots: {top: peacock butterfly (linden)}}
  expect:
    scores: [14, 0]

a squeaker scores 1, and a boar 10 however many squeakers there are:
  position:
    zones:
      trees:
        seat 1:
          - {card: sapling, slots: {left: wild boar (birch), right: squeaker (oak)}}
          - {card: sapling, slots: {right: squeaker (sycamore)}}
        seat 2:
          - {card: sapling, slots: {right: wild boar (oak)}}
  expect:
    scores: [12, 0]

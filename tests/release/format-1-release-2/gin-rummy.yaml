format: 1
name: Gin Rummy
text: >
  Draw and discard until your cards form melds: three or four of a rank, or a run of three or more
  in a suit. The cards outside melds are your deadwood. Knock when you think that yours is lower.
  An ace counts 1, a jack, queen or king 10, and any other card its number.
players: 2

options:
  knock_limit: {default: 10, min: 0, max: 10, text: The most deadwood with which you may knock}
  gin_bonus: {default: 25, min: 0, max: 100, text: Points for knocking with no deadwood}
  undercut_bonus: {default: 25, min: 0, max: 100, text: Points for having less than the knocker}

enums:
  suit: [clubs, diamonds, hearts, spades]
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

cards:
  card:
    one_per: {suit: suit, rank: rank}
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, diamonds: orange, clubs: green, spades: blue}

zones:
  stock: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone, look: {layout: pile}, text: Its top card is the upcard.}
  laid_off: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
  meld: {holds: card, seen_by: everyone, per: player, one_per: 1..3}

variables:
  knocker: {type: player or none}
  passes: {start: 0, quiet: true}
  opened: {start: false, quiet: true}
  takes: {start: 0, quiet: true}
  upcard: {type: card or none, quiet: true}
  thrown_back: {start: 0, quiet: true}

functions:
  points(cards): sum(min(number(c.rank), 10) for c in cards)
  spread(cards): max(number(c.rank) for c in cards) - min(number(c.rank) for c in cards) + 1
  is_meld(s): spread(s) == 1 or (spread(s) == count(s) and all(c.suit == top(s).suit for c in s))
  # Grouping by rank and by suit first leaves few selections to try.
  melds(cards): s for alike in group(c in cards by c.rank) + group(c in cards by c.suit)
    for s in subsets(alike, 3, 5) where is_meld(s)
  # The least that the cards can count after melding, if `spare` of them are discarded.
  deadwood(cards, spare):
    min(deadwood(cards - m, spare) for m in melds(cards) where count(m) + spare <= count(cards))
    otherwise points(cards) - points(top(sort(c in cards by c.rank), spare))
  lead: 0 if knocker == none else points(left(me).hand) - points(me.hand)
  gin: me == knocker and empty(me.hand)

setup:
  text: Deal ten cards each, and turn up the next.
  do:
    - move card to stock
    - shuffle stock
    - for: p in players
      do: move top(stock, 10) to p.hand
    - move top(stock) to pile

play: {turns: clockwise, do: take_turn}

procedures:
  take_turn:
    text: >
      Take the upcard or draw from the stock, and then discard or knock. The first upcard can only
      be taken or passed, and if both pass, the first player draws. With two cards left in the
      stock, you may only knock, with the upcard.
    do:
      - upcard = top(pile)
      - if: count(stock) == 2
        then: [may: knock(1), end game]
      - else if: opened
        then: {choose: [take, draw]}
      - else if: passes < 2
        then: {choose: [take, pass]}
        else: {choose: draw}
      - opened = true
      - choose: [discard, knock(0)]

actions:
  take:
    text: Take the upcard.
    do:
      - takes += 1 if opened else 0
      - {if: takes == 50, then: end game, else: move upcard to me.hand}
  draw: {do: move top(stock) to me.hand, text: Draw the top card of the stock.}
  pass: {do: [passes += 1, end turn], text: Leave the first upcard.}
  discard:
    text: End your turn with a new upcard.
    with: {card: me.hand}
    do: [move card to pile, thrown_back = thrown_back + 1 if card == upcard else 0]
  knock(upcards):
    text: >
      End the deal. Discard and lay melds so that your deadwood is $knock_limit or less. Unless you
      have none, which is gin, the other player may lay off cards on your melds, and lays theirs
      in any case.
    require:
      low:
        that: deadwood(me.hand + top(pile, upcards), 1) <= knock_limit
        reason: You have too much deadwood
    do:
      - knocker = me
      - move top(pile, upcards) to me.hand
      - choose discard from c in me.hand where deadwood(me.hand - list(c), 0) <= knock_limit
      - move discard to pile
      - {while: points(me.hand) > knock_limit, do: {choose: lay}}
      - may_repeat: lay
      - turn me.hand face up
      - {if: not gin, then: {may_repeat: lay_off, who: left(me)}}
      - {may_repeat: lay, who: left(me)}
      - turn left(me).hand face up
      - end game
  lay:
    text: Lay down a meld. The knocker's melds must leave little enough deadwood.
    with: {cards: melds(me.hand)}
    require:
      little_deadwood: me != knocker or deadwood(me.hand - cards, 0) <= knock_limit
    do: move cards to first(m in me.meld where empty(m))
  lay_off:
    text: Get rid of a card that makes one of the knocker's melds longer.
    with: {card: me.hand}
    require:
      fits:
        that: any(is_meld(m + between + list(card)) for m in knocker.meld where not empty(m)
          for between in subsets(laid_off, 0, 1))
        reason: It fits none of the knocker's melds
    do: move card to laid_off

endings:
  gin: {if: gin, result: win, text: A player knocks with no deadwood.}
  knock: {if: me == knocker and lead > 0, result: win, text: A player knocks with less deadwood.}
  undercut: {if: lead > 0, result: win, text: A player has less deadwood than the knocker.}
  stalled: {if: thrown_back == 2, result: draw, text: Both took the upcard and threw it back.}
  level: {result: draw, text: "Nobody has knocked, or both have the same deadwood."}

scoring:
  deadwood: {points: "max(lead, 0)", text: The lower deadwood scores the difference.}
  bonus:
    text: Gin brings $gin_bonus more, and having less than the knocker $undercut_bonus.
    points: gin_bonus if gin else undercut_bonus if me != knocker and lead > 0 else 0

rulings:
  one_deal: A game is one deal, and the first seat begins. Aces are low.
  throwing_back: >
    You may discard the upcard that you have just taken. If the other player then does the same, the
    deal is drawn.
  endless_deals: >
    Not counting the opening, the deal is drawn when the upcard is taken 50 times.
  level: Equal deadwood is a draw and no undercut.
  no_big_gin: A knock always has a discard, even if all eleven cards would meld.
  laying: >
    Melds are laid one by one, and only those that are laid count. A run of six or more is laid as
    shorter ones.
  laying_off: At most two cards can be laid off at each end of a run. Three are a meld of their own.
  knocking: You may knock whenever some discard leaves little enough deadwood.

examples: gin-rummy.examples.yaml

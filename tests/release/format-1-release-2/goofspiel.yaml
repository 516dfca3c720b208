format: 1
name: Goofspiel
text: >
  Everyone holds the same cards and bids them, one at a time and in secret, for the diamonds. The
  highest bid takes the prize. Most points in prizes wins.
players: {min: 2, max: 3, default: 2}

options:
  suit_size: {default: 13, min: 2, max: 13, text: "Cards in each suit, from the ace up"}
  ties_carry_over: {default: false, text: Whether a tied prize stays for the next round's winner}

enums:
  suit: [spades, hearts, clubs, diamonds]
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

cards:
  card:
    text: An ace is worth 1, a jack 11, a queen 12 and a king 13.
    one_per: {suit: suit, rank: rank}
    computed:
      worth: number(rank)
    without: number(rank) > suit_size
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, diamonds: orange, clubs: green, spades: blue}

zones:
  prize: {holds: card, seen_by: everyone}
  deck: {holds: card, seen_by: nobody}
  discard: {holds: card, seen_by: everyone, ordered: false, quiet: true}
  hand: {holds: card, seen_by: everyone, per: player, ordered: false}
  offer: {holds: card, seen_by: everyone, per: player, capacity: 1}
  won: {holds: card, seen_by: everyone, per: player}

functions:
  offered(p): top(p.offer).worth
  highest_bidders: p in players where offered(p) == max(offered(q) for q in players)

setup:
  text: Shuffle the diamonds into a face-down deck. Each player takes one of the other suits.
  do:
    - move (c in card where c.suit == diamonds) to deck
    - shuffle deck
    - for: p in players
      do: move (c in card where c.suit == suit[number(p)]) to p.hand

play:
  text: Play one round for each diamond.
  do:
    - while: not empty(deck)
      do: [bidding, award_prize]

procedures:
  bidding:
    text: Turn up a diamond as the prize. Everyone bids a card at the same time.
    do:
      - move top(deck) to prize
      - sealed: bid
  award_prize:
    text: >
      The highest bid takes the prize. If several share it, the prize
      $('stays for the next round' if ties_carry_over else 'is discarded'). All bids are discarded.
    do:
      - if: count(highest_bidders) == 1
        then: move prize to first(highest_bidders).won
      - else if: not ties_carry_over
        then: move prize to discard
      - for: p in players
        do: move p.offer to discard

actions:
  bid:
    text: Choose a card in secret. The bids are shown together.
    with: {card: me.hand}
    do: move card to me.offer

scoring:
  prizes: {points: sum(c.worth for c in me.won), text: The worth of the diamonds that you won.}
show_scores: always

rulings:
  open_hands: Hands lie open, since anyone could work them out from the earlier bids.
  equal_scores: A tie is a shared win.

examples: goofspiel.examples.yaml

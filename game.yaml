format: 1
name: Small
players: {min: 2, max: 4}
options:
  hand_size: {default: 3, min: 1, max: 9}
enums:
  suit: [red, blue, gold]
cards:
  card:
    one_per: {suit: suit, value: 1..8}
    without: suit == gold
  coin: {copies: 2, label: coin}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
  bank: {holds: coin, seen_by: everyone}
variables:
  points: {per: player, start: 0}
setup:
  - move card to deck
  - move coin to bank
  - shuffle deck
  - for: p in players
    do: move top(deck, hand_size) to p.hand
play:
  - turns: clockwise
    until: all(empty(p.hand) for p in players)
    do:
      - choose: [lay, score]
actions:
  lay:
    with: {card: me.hand}
    require: {laid: {after: card in pile}, anew: {after: 'repeated(pile, points) == 1'}}
    do: move card to pile
  score:
    with: {card: me.hand}
    require:
      is_red: {that: not can(lay), reason: It must be red}
    do:
      - move card to pile
      - me.points += card.value
scoring:
  points: me.points

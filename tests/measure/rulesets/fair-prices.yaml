format: 1
name: Fair prices
text: Each card brings two points for each coin that it costs. No card, guild or seat is better.
players: 2
options:
  rounds: {default: 4, min: 1, max: 12}
  purse: {default: 6, min: 1, max: 9, text: Coins in each round}
  head_start: {default: 0, min: 0, max: 9, text: Points for the first seat}
cards:
  card:
    fields: {name: text, cost: number, points: number, rule: {type: text, default: ""}}
    list:
      - {name: Apple, cost: 1, points: 2}
      - {name: Bread, cost: 1, points: 2}
      - {name: Cheese, cost: 2, points: 4}
      - {name: "Dyer's Woad", cost: 2, points: 4, rule: Pay two coins.}
      - {name: Eel, cost: 3, points: 6}
      - {name: Flax, cost: 3, points: 6}
      - {name: Goose, cost: 4, points: 8}
      - {name: Honey, cost: 4, points: 8}
    copies: 6
    label: $name
    rule: Costs $cost. $rule
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  used: {holds: card, seen_by: everyone, ordered: false}
variables:
  coins: {per: player, start: 0}
  points: {per: player, start: 0}
setup: [move card to deck, shuffle deck, seat(1).points = head_start]
play:
  - repeat: rounds
    do:
      - for: me in players
        do:
          - move top(deck, 2) to me.hand
          - me.coins = purse
          - may_repeat: buy
          - pick luck from 0..5
          - me.points += me.coins + luck
          - move me.hand to used
actions:
  buy:
    with: {card: c in me.hand where c.cost <= me.coins}
    do: [me.coins -= card.cost, me.points += card.points, move card to used]
scoring:
  points: me.points
measures:
  cards_used: count(used)

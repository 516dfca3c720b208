# The game that the snippets of docs/variants.md extend.
format: 1
name: Market
players: 2
options: {hand_size: {default: 1}}
enums: {suit: [red, blue]}
tables:
  role:
    columns: {cost: number, tags: {type: list of suit, default: []}, effect: steps}
    rows: {baker: {cost: 2, tags: [blue]}}
cards:
  card:
    fields: {suit: suit, worth: number}
    columns: [suit, worth]
    list: [[red, 1], [red, 2], [blue, 2]]
    copies: 10
zones:
  deck: {holds: card, seen_by: nobody, capacity: 40}
  hand: {holds: card, seen_by: owner, per: player}
variables: {pot: {start: 5}}
procedures:
  draw(n): move top(deck, n) to me.hand
setup: [move card to deck, shuffle deck]
play: {for: me in players, do: [draw(hand_size), {may: bid}]}
actions:
  bid:
    require: {rich: pot > 0}
    do: pot += baker.cost
scoring: {worth: sum(c.worth for c in me.hand)}

format: 1
name: Shop
text: Each turn, a player uses a card in every way that there is.
players: 2
options:
  rounds: {default: 3, min: 1, max: 3}
tables:
  ware:
    columns: {worth: number}
    rows: {pot: {worth: 1}, pan: {worth: 2}, crown: {worth: 5}}
  stall:
    columns: {fee: number}
    rows: {north: {fee: 1}, south: {fee: 2}}
cards:
  card: {one_per: {ware: ware}, copies: 40, label: $ware}
zones:
  supply: {holds: card, seen_by: everyone, one_per: ware}
  window: {holds: card, seen_by: everyone}
  bin: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
  bag: {holds: card, seen_by: top only, per: player}
variables:
  points: {per: player, start: 0}
  round: {start: 0}
setup:
  - for: c in card
    do: move c to supply[c.ware]
  - move top(supply[crown], 10) to window
  - for: p in players
    do: move top(supply[pot], 9) + top(supply[pan], 9) to p.hand
play:
  - repeat: rounds
    do:
      - round += 1
      - for: me in players
        do:
          - choose: order
          - choose: take
          - choose: use
          - choose: drop
          - choose: drop_two
          - choose: visit
          - choose junk from me.hand
          - move junk to bin
actions:
  order: {with: {wanted: list(crown)}, do: "move top(supply[wanted]) to me.bag"}
  take: {with: {one: window}, do: move one to me.bag}
  use: {with: {one: me.hand}, do: [move one to me.bag, me.points += one.ware.worth]}
  drop: {with: {one: me.hand}, do: move one to me.bag}
  drop_two: {with: {two: 2 of me.hand}, do: move two to bin}
  visit: {with: {where_to: stall}, do: me.points -= where_to.fee}
scoring:
  points: me.points
measures:
  last_round: round
  earned: {is: me.points, text: Points at the end.}
  in_debt: me.points < 0

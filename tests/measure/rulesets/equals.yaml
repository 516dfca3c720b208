format: 1
name: Equals
text: All at once, lay a card for its points or rest for a bonus. No card or seat is better.
players: {min: 1, max: 4, default: 2}
options:
  designs: {default: 8}
  rounds: {default: 8}
  head_start: {default: 0, text: Points for the first seat}
  interest: {default: 0, text: Points for the leader in each round}
  gem: {default: 0, text: More points for card 3}
  drawn: {default: 2, text: Cards drawn in a round}
cards:
  card: {one_per: {number: 1..designs}, copies: 200 / designs, label: card $number}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  laid: {holds: card, seen_by: everyone, per: player}
variables:
  points: {per: player, start: 0}
  round: {start: 0}
setup: [move card to deck, shuffle deck, seat(1).points = head_start]
play:
  - repeat: rounds
    do:
      - round += 1
      - for: p in players
        do:
          - move top(deck, drawn) to p.hand
          - pick luck from 0..9
          - p.points += luck
      - sealed: [lay, rest]
      - for: p in players where all(q == p or q.points < p.points for q in players)
        do: p.points += interest
      - if: round > rounds
        then: say This is never said.
actions:
  lay:
    with: {one: me.hand}
    do: [move one to me.laid, me.points += 3 + (gem if one.number == 3 else 0)]
  rest: {do: me.points += 5 if round % 3 == 0 else 0}
scoring:
  points: me.points
measures:
  cards_laid: count(me.laid)

format: 1
name: Market
text: Each player sells some of a hand of goods. The higher takings win.
players: {min: 2, max: 4}

options:
  sales: {default: 2, min: 1, max: 3}
  head_start: {default: 0}
  shuffles: {default: 1, min: 1}

tables:
  good:
    columns: {worth: number, legal: {type: boolean, default: true}}
    rows:
      salt: {worth: 1}
      wool: {worth: 2}
      gold: {worth: 9}
      poison: {worth: 5, legal: false}

cards:
  card: {from: goods.csv, fields: {good: good}}

zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  sold: {holds: card, seen_by: everyone, per: player}

setup:
  - move card to deck
  - repeat: shuffles
    do: shuffle deck
  - for: p in players
    do: move top(deck, 5) to p.hand

play:
  - repeat: sales
    do:
      - for: me in players
        do: {choose: [sell, retire]}

actions:
  sell:
    with: {offered: me.hand}
    require: {legal: offered.good.legal}
    do: move offered to me.sold
  retire:
    require: {tired: empty(me.hand)}
    do: end game

scoring:
  takings: {for: g in good, points: g.worth * count(c in me.sold where c.good == g)}
  head_start: head_start if me == seat(1) else 0

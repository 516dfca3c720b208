format: 1
name: Key
text: The game ends only once the key is taken.
players: 1

cards:
  card: {list: [{name: key}, {name: rock}], fields: {name: text}, label: $name}
zones:
  shop: {holds: card, seen_by: everyone}
  bag: {holds: card, seen_by: everyone, per: player}
variables:
  points: {per: player, start: 0}

setup: move card to shop
play:
  - turns: clockwise
    until: any(c.name == "key" for c in seat(1).bag)
    do: {choose: [take, idle]}

actions:
  take: {with: {c: shop}, do: move c to me.bag}
  idle: {do: me.points -= 1}

scoring:
  points: me.points

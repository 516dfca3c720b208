format: 1
name: Lanterns
text: Hang up your lanterns, one at a time. The most light wins.
players: {min: 2, max: 3}
options:
  hand_size: {default: 3, min: 1, max: 4}
cards:
  lantern:
    fields: {name: text, light: number}
    from: lanterns.csv
    copies: copies
    label: $name
zones:
  deck: {holds: lantern, seen_by: nobody}
  hand: {holds: lantern, seen_by: owner, per: player}
  porch: {holds: lantern, seen_by: everyone, per: player}
setup:
  - move lantern to deck
  - shuffle deck
  - for: p in players
    do: move top(deck, hand_size) to p.hand
play:
  - turns: clockwise
    until: all(count(p.hand) == 1 for p in players)
    do:
      - choose: hang
actions:
  hang:
    with: {card: me.hand}
    do: move card to me.porch
scoring:
  light: sum(c.light for c in me.porch)

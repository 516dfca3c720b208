format: 1
name: The Levee
text: The crew hold a levee against the river. They win together if it stands after the last surge.
players: 2
teams: 1

options:
  height: {default: 5, text: The levee can take so much water.}

cards:
  tool:
    fields:
      name: text
      cost: number
      force: number
      mends: {type: number, default: 0}
      effect: steps
    list:
      - {name: Sandbag, cost: 1, force: 2}
      - {name: Plank, cost: 1, force: 1, mends: 1}
      - {name: Shovel, cost: 1, force: 1, effect: draw}
      - {name: Bucket, cost: 1, force: 2}
      - {name: Pump, cost: 2, force: 4}
      - {name: Clay, cost: 2, force: 2, mends: 2}
      - {name: Lantern, cost: 2, force: 2, effect: [draw, draw]}
      - {name: Wattle, cost: 2, force: 3, mends: 1}
      - {name: Barrow, cost: 2, force: 3, effect: draw}
      - {name: Sluice, cost: 3, force: 6}
      - {name: Piling, cost: 3, force: 3, mends: 2}
      - {name: Barge, cost: 3, force: 5, effect: draw}
    copies: 4
    label: $name
  surge:
    one_per: {size: 4..9}
    copies: 2
    label: surge $size

zones:
  shed: {holds: tool, seen_by: nobody}
  used: {holds: tool, seen_by: everyone, ordered: false}
  hand: {holds: tool, seen_by: owner, per: player}
  river: {holds: surge, seen_by: nobody}
  bank: {holds: surge, seen_by: everyone}
  past: {holds: surge, seen_by: everyone, ordered: false}

variables:
  levee: {start: height}
  strength: {per: player, start: 0}
  held: {per: surge, start: 0}

procedures:
  draw:
    - {if: not empty(shed), then: move top(shed) to me.hand}

setup:
  - move tool to shed
  - shuffle shed
  - move surge to river
  - shuffle river
  - for: me in players
    do: {repeat: 3, do: draw}

play:
  - turns: clockwise
    until: count(river) <= 2
    do:
      - move top(river) to bank
      - me.strength = 4
      - draw
      - may_repeat: work
      - levee -= max(0, top(bank).size - top(bank).held)
      - move bank to past

actions:
  work:
    with: {card: c in me.hand where c.cost <= me.strength, target: bank}
    do:
      - me.strength -= card.cost
      - move card to used
      - target.held += card.force
      - levee += card.mends
      - card.effect

endings:
  breached: {if: levee <= 0, result: lose}
  stands: {result: win, tested: at the end}

format: 1
name: Kite Cutters
text: Two flyers send fighting kites into the sky. Whoever cuts away the rival's whole line wins.
players: 2

options:
  line_length: {default: 16, min: 5, max: 40, text: Each player starts with this much line.}
  breeze: {default: 3, min: 3, max: 6, text: You have this much wind in each turn.}

enums:
  aim: [nothing, own_kite, rival_kite]

cards:
  card:
    fields:
      name: text
      cost: number
      edge: {type: number, default: 0}
      silk: {type: number, default: 0}
      leads: {type: boolean, default: false}
      aims: {type: aim, default: nothing}
      words: {type: text, default: This is a kite.}
      effect(target): steps
    list:
      - {name: Paper Wren, cost: 1, edge: 1, silk: 2, copies: 6}
      - {name: Glass Hornet, cost: 2, edge: 3, silk: 1, copies: 5}
      - {name: Box Turtle, cost: 2, edge: 2, silk: 4, copies: 5}
      - {name: Long Carp, cost: 3, edge: 4, silk: 4, copies: 3}
      - {name: Lead Crane, cost: 3, edge: 2, silk: 3, leads: true, copies: 3, words: Your other kites have 1 more edge.}
      - {name: Hail, cost: 1, aims: rival_kite, effect: "hit(target, 2)", copies: 5, words: A rival kite takes 2 damage.}
      - {name: Wax, cost: 1, aims: own_kite, effect: target.shield += 3, copies: 4, words: One of your kites gains 3 shield.}
      - {name: Updraught, cost: 1, aims: own_kite, effect: target.lift += 3, copies: 5, words: One of your kites has 3 more edge this turn.}
    label: $name
    rule: $words
    live:
      edge: {in: sky, is: edge + this.lift + count(c in me.sky where c.leads and c != this)}
      silk: {in: sky, is: silk - this.tears}

zones:
  deck: {holds: card, seen_by: nobody}
  ground: {holds: card, seen_by: everyone, look: {layout: pile}}
  hand: {holds: card, seen_by: owner, per: player}
  sky: {holds: card, seen_by: everyone, per: player, capacity: 4}

variables:
  line: {per: player, start: line_length}
  wind: {per: player, start: 0}
  tears: {per: card, start: 0, until: leaves sky}
  shield: {per: card, start: 0, until: leaves sky}
  lift: {per: card, start: 0, until: [turn_ended, leaves sky]}
  busy: {per: card, start: false, until: turn_ended}

functions:
  rival: left(me)
  toughness(kite): kite.silk + kite.shield

procedures:
  hit(kite, damage):
    text: Damage uses up a kite's shield first, and then its silk. A kite without silk falls.
    do:
      - let blocked = min(damage, kite.shield)
      - kite.shield -= blocked
      - kite.tears += damage - blocked
      - {if: kite.silk <= 0, then: move kite to ground}

setup:
  text: Shuffle the deck. The first player draws three cards, and the second draws five.
  do:
    - move card to deck
    - shuffle deck
    - move top(deck, 3) to seat(1).hand
    - move top(deck, 5) to seat(2).hand

play:
  text: Draw a card, or lose 2 line if the deck is empty. Then play cards and dive as you like.
  do:
    - turns: clockwise
      do:
        - me.wind = breeze
        - {if: empty(deck), then: me.line -= 2, else: move top(deck) to me.hand}
        - may_repeat: [launch, trick, dive]

actions:
  launch:
    text: Pay wind to fly a kite. It cannot dive in this turn.
    with: {kite: c in me.hand where c.aims == nothing}
    require:
      paid: {that: kite.cost <= me.wind, reason: You have too little wind.}
      room: {that: count(me.sky) < 4, reason: You can fly only four kites.}
    do: [me.wind -= kite.cost, move kite to me.sky, kite.busy = true]
  trick:
    text: Pay wind to play a trick on a kite.
    with:
      ploy: c in me.hand where c.aims != nothing
      target: me.sky if ploy.aims == own_kite else rival.sky
    require:
      paid: {that: ploy.cost <= me.wind, reason: You have too little wind.}
    do: [me.wind -= ploy.cost, move ploy to ground, ploy.effect(target)]
  dive:
    text: Each kite may dive once a turn. It deals its edge to the rival's line or to a kite, which hits back for 1.
    with:
      kite: c in me.sky where not c.busy
      target: rival.sky + list(rival)
    do:
      - kite.busy = true
      - if: target is a player
        then: target.line -= kite.edge
        else: ["hit(target, kite.edge)", "hit(kite, 1)"]

endings:
  cut_loose: {if: me.line <= 0, result: lose, text: A player without line has lost.}

strategies:
  sensible:
    text: Fly the sharpest kites, and bring down dangerous ones with a single blow. Otherwise cut the line.
    prefer:
      - {move: trick, if: ploy is a Hail and any(toughness(c) <= 2 for c in rival.sky)}
      - {move: launch, highest: kite.edge}
      - {move: trick, if: ploy is a Wax or (ploy is a Updraught and any(not c.busy for c in me.sky))}
      - {move: dive, highest: kite.edge}
      - done
      # These rules choose the target.
      - {move: trick, if: ploy is a Hail and toughness(target) <= 2, highest: target.edge}
      - {move: trick, if: ploy is a Wax or not target.busy, highest: target.edge}
      - {move: dive, if: target is a player and sum(c.edge for c in me.sky where not c.busy) >= rival.line}
      - {move: dive, if: target is a card and toughness(target) <= kite.edge and target.edge >= 2, highest: target.edge}
      - {move: dive, if: target is a player}
    otherwise: random

# Uses every key of the schema. It is read, but never played.
format: 1
name: Market
text: A game with one of everything.
players: {min: 2, max: 4, default: 3}
teams: 2
options:
  hand_size: {default: 5, min: 2, max: 8, text: Cards in a hand}
  trump: {default: red, type: suit}
enums:
  suit: [red, blue]
tables:
  role:
    text: Who lives here.
    columns:
      cost: number
      tags: {type: list of suit, default: [red], text: Its colours}
      points: {type: number formula, default: 0}
      effect: steps
      greet(other): steps
    rows:
      baker: {cost: 2, tags: [blue], effect: draw(1)}
      smith:
        cost: 3
        effect: {if: ready, then: draw(2)}
cards:
  card:
    text: The cards.
    one_per: {rank: 1..3}
    fields:
      suit: suit
      worth: {type: number, default: 0, text: Its price}
    columns: [suit, worth]
    list:
      - [red, 1]
      - [blue, 2]
      - {suit: red, copies: 2}
    copies: 1
    without: worth > 5
    change:
      - {where: suit == red, set: {worth: 4}}
    computed: {double: worth * 2}
    live: {worth: {in: mat, is: worth + pot}}
    spares: 2
    faces:
      upper: {if: worth > 1, label: up, side: 1}
    label: $suit $worth
    colour: $suit
    rule: Worth $worth.
    look:
      shape: tile
      title: $suit
      corners: {price: $worth}
      type: Goods
      text: Worth [coin].
      icon: coin
      picture: art/$suit.png
      halves: {upper: top}
      back: blue
  die: {sides: {pips: 1..6}}
  tile:
    one_per: {n: suit}
    computed: {e: n, s: n, w: n, ways: 1..4}
    edges: [n, e, s, w]
    fit: one != other
    paths: ways
icons: {coin: circle}
colours: {red: red, blue: "#0040c0"}
zones:
  deck: {holds: card, seen_by: nobody, capacity: 40, text: The deck}
  mat:
    holds: card
    seen_by: everyone
    look: {title: Mat, layout: row, place: left, colour: red, picture: mat.png}
  hand: {holds: card, seen_by: owner, per: player, ordered: no, only: worth > 0}
  grid: {holds: card, seen_by: top only, one_per: 1..9, columns: 3, quiet: true}
  field:
    holds: die
    seen_by: everyone
    board: {shape: hexagons, rows: 3, columns: 3, outline: rhombus, without: row == 2}
  floor: {holds: die, seen_by: everyone, board: {shape: squares, rows: 2, diagonals: true, first_row: bottom}}
  yard: {holds: tile, seen_by: everyone, board: {shape: squares, grows: true}}
  town: {holds: die, seen_by: everyone, one_per: suit, board: {shape: map, links: [[red, blue]]}}
variables:
  pot: {start: 0, text: The pot, until: turn_ended}
  last: {type: card or none, per: player, seen_by: owner, quiet: yes}
functions:
  ready: pot > 0
  taken(p): {is: count(p.hand), text: Cards taken}
  square(n): {let: {twice: 2 * n}, is: twice * twice, type: number}
procedures:
  draw(n): move top(deck, n) to me.hand
  settle:
    text: Pay out.
    sentence: The pot is paid.
    do:
      - if: pot > 3
        sentence: It is full.
        then: pot = 0
      - else if: pot > 1
        then: pot = 1
        else: pot = 2
  deal:
    for: me in players
    do: draw(hand_size)
setup: deal
play:
  - turns: clockwise
    from: players[1]
    until: empty(deck)
    do:
      - choose: [bid, pass]
        who: me
        else: roll die
      - may: bid
      - may_repeat: bid
      - sealed: bid
      - while: ready
        do: settle
      - repeat: 2
        do: settle
      - race: slap
        tie: 30
        limit: 2000
actions:
  bid:
    text: Lay a card.
    sentence: $me lays $card.
    with: {card: me.hand}
    remarks: {card: cheap}
    require:
      rich: pot < 9
      follow: {if: ready, that: card.suit == trump, after: ready, reason: Follow suit}
    secret: true
    do: pot += 1
  pass:
  aim: {with: {target: {from: players, if: ready}}}
  slap: {right: ready, keys: a}
triggers:
  tax: {on: turn_ended, if: ready, do: pot -= 1, text: The tax}
endings:
  broke: {if: pot < 0, result: lose, tested: at the end, text: The pot is empty.}
scoring:
  held: count(me.hand)
  suits: {for: s in suit, points: 1, text: One a suit}
tie_breaks:
  few: 0 - taken(me)
strategies:
  plain: {text: A plan., prefer: [decline], avoid: {move: done, if: true}, otherwise: random}
measures:
  haul: {is: taken(me), text: What a player has taken.}
winner: highest
show_scores: always
rulings:
  ties: Ties are shared.
examples:
  a bid raises the pot:
    text: It does.
    players: 2
    options: {hand_size: 2}
    seed: 7
    position:
      phase: settle
      turn: seat 2
      rest: deck
      zones: {deck: [red 1]}
      variables: {pot: 1}
    chance: [red 1]
    moves:
      - bid red 1
      - {seat 2: slap, after_ms: 200}
      - {refused: bid blue 2, by: seat 1, because: Follow}
      - expect: {pot: 2}
    expect: {pot: 2, count(deck): 0}
  passing: {moves: [pass]}

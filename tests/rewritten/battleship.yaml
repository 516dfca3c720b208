format: 1
name: Battleship
text: Hide three ships in your sea, then take turns to shoot at the other's. Sink more ships than you lose.
players: 2
options:
  size: {default: 5, min: 5, max: 10, text: Squares along each side of a sea}
  shots: {default: 15, min: 1, text: Shots for each player}
  repeats: {default: false, text: Whether a square may be shot at twice}
enums: {outcome: [miss, hit]}
cards:
  ship:
    fields: {name: text, length: number}
    list: [{name: cruiser, length: 3}, {name: submarine, length: 2}, {name: destroyer, length: 2}]
    copies: 2
    label: $name
    colour: grey
    look: {shape: tile}
  peg:
    one_per: {outcome: outcome}
    copies: 0
    spares: 2 * min(shots, size * size)
    label: $outcome peg
    colour: $outcome
    look: {shape: token}
colours: {miss: white, hit: red}
zones:
  sea: {holds: ship, seen_by: owner, per: player, capacity: 1, board: {shape: squares, rows: size}}
  chart:
    text: A peg marks each square of the other sea at which you have shot.
    holds: peg
    seen_by: everyone
    per: player
    board: {shape: squares, rows: size}
variables:
  fired: {per: player, start: 0, text: Shots that this player has fired}
  sunk: {per: player, start: 0, text: Ships that this player has sunk}
functions:
  marked(square): not empty(me.chart[row(square), column(square)])
play:
  text: Place the ships in secret, one of each kind. Then take turns to shoot.
  do:
    - for: pair in group(s in ship by s.name)
      do: {for: me in players, do: {choose: "place(pair[number(me)])"}}
    - turns: clockwise
      until: all(p.fired == shots for p in players) or any(p.sunk == 3 for p in players)
      do: {choose: shoot}
actions:
  place(boat):
    text: Put a ship into your sea, across or down.
    secret: true
    with: {berth: "lines(me.sea, boat.length)"}
    require:
      free: {that: all(empty(s) for s in berth), reason: Another ship lies there}
    do: move boat to berth
  shoot:
    text: Name a square of the other sea. Its owner says if that is a miss or a hit, and if a ship sinks.
    with: {aim: me.chart}
    require:
      new: {if: not repeats, that: empty(aim), reason: You have shot there already}
    do:
      - me.fired += 1
      - let target = left(me).sea[row(aim), column(aim)]
      - if: empty(aim)
        then:
          - create peg(miss if empty(target) else hit) in aim
          - if: any(all(marked(s) for s in places(boat)) for boat in target)
            then: me.sunk += 1
scoring:
  sunk: {text: Each ship that you sank scores 1., points: me.sunk}
  lost: {text: Each ship that you lost costs 1., points: -left(me).sunk}

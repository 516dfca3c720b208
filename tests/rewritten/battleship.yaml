format: 1
name: Battleship
text: Hide three ships in your sea, then take turns to shoot at the other's. Sink more ships than you lose.
players: 2
options:
  size: {default: 5, min: 5, max: 10, text: Squares along each side of a sea}
  shots: {default: 15, min: 1, text: Shots for each player}
  repeats: {default: false, text: Whether a square may be shot at twice}
cards:
  ship:
    fields: {name: text, length: number}
    list: [[cruiser, 3], [submarine, 2], [destroyer, 2]]
    columns: [name, length]
    copies: 2
    label: $name
    colour: grey
    look: {shape: tile}
zones:
  dock: {holds: ship, seen_by: everyone, per: player}
  sea: {holds: ship, seen_by: owner, per: player, capacity: 1, board: {shape: squares, rows: size}}
variables:
  fired: {per: player, type: list of zone of ship, quiet: true}
  hits: {per: player, type: list of zone of ship, text: Where this player has hit a ship}
  sunk: {per: player, start: 0, text: Ships that this player has sunk}
setup:
  text: Each player takes one ship of each kind.
  do:
    - for: pair in group(s in ship by s.name)
      do: {for: p in players, do: "move pair[number(p)] to p.dock"}
play:
  text: Place the ships in secret. Then take turns to shoot.
  do:
    - repeat: 3
      do: {for: me in players, do: {choose: place(first(me.dock))}}
    - turns: clockwise
      until: all(count(p.fired) == shots for p in players) or any(p.sunk == 3 for p in players)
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
    text: Name a square of the other sea. Its owner says if that is a miss, a hit, or sinks a ship.
    with: {target: left(me).sea}
    require:
      new: {if: not repeats, that: target not in me.fired, reason: You have shot there already}
    do:
      - me.fired += list(target)
      - if: empty(target)
        then: say Miss.
      - else if: target not in me.hits
        then:
          - me.hits += list(target)
          - if: empty(places(top(target)) - me.hits)
            then: me.sunk += 1
scoring:
  sunk: {text: Each ship that you sank scores 1., points: me.sunk}
  lost: {text: Each ship that you lost costs 1., points: -left(me).sunk}

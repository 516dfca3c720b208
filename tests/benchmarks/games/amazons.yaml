format: 1
name: Amazons
text: Move an amazon, and shoot an arrow that blocks a square. Whoever cannot move loses.
players: 2

cards:
  piece:
    fields: {name: text, side: player or none}
    list:
      - {name: white amazon, side: seat 1, copies: 4}
      - {name: black amazon, side: seat 2, copies: 4}
      - {name: arrow, copies: 92}
    label: $name

zones:
  square:
    holds: piece
    seen_by: everyone
    capacity: 1
    board: {shape: squares, rows: 10, diagonals: true, first_row: bottom}
  quiver: {holds: piece, seen_by: everyone, quiet: true}

functions:
  amazons: p in piece where p.side == me
  reach(start):
    text: The squares along a straight or slanted line, up to the first that is taken.
    is: >
      s for ray in rays(start) for s in ray
      where all(empty(t) for t in first(ray, position(s, ray)))

setup:
  text: White stands on a4, d1, g1 and j4, and Black on a7, d10, g10 and j7.
  do:
    - move piece to quiver
    - line_up(seat(1), list(square[a4], square[d1], square[g1], square[j4]))
    - line_up(seat(2), list(square[a7], square[d10], square[g10], square[j7]))

procedures:
  line_up(who, homes):
    - for: home in homes
      do: move first(p in quiver where p.side == who) to home

play:
  text: Take turns, White first.
  do:
    - turns: clockwise
      do:
        - choose: select
          else: [me.out = true, end game]

actions:
  select:
    text: Pick one of your amazons that can move.
    with: {start: zone(a) for a in amazons}
    require:
      free: {that: any(empty(s) for s in neighbours(start)), reason: This amazon is shut in}
    do: {choose: go(start)}
  go(start):
    text: Move her like a chess queen, over empty squares only.
    with: {stop: reach(start)}
    do:
      - move start to stop
      - choose: shoot(stop)
  shoot(start):
    text: Shoot an arrow from there in the same way. It stays where it lands.
    with: {target: reach(start)}
    do: move top(quiver) to target

endings:
  shut_in: {if: left(me).out, result: win, text: The player to move has no amazon that can move.}

format: 1
name: Go
text: Place stones to surround points and capture stones. The larger area wins.
players: 2

enums:
  side: [black, white]

cards:
  stone: {one_per: {side: side}, copies: 81, colour: $side}

zones:
  point:
    holds: stone
    seen_by: everyone
    capacity: 1
    board: {shape: squares, rows: 9, first_row: bottom}
  bowl: {holds: stone, seen_by: everyone, per: player}

variables:
  moves: {start: 0}
  passes: {start: 0}
  ko: {type: zone of stone or none}

functions:
  held(p): x in point where any(s.side == side[number(p)] for s in x)
  vacant: x in point where empty(x)
  border(area): n for x in area for n in neighbours(x) where n not in area
  breathes(chain): any(empty(n) for x in chain for n in neighbours(x))
  surrounded(area): any(border(area)) and all(n in held(me) for n in border(area))

setup:
  for: p in players
  do: move (s in stone where s.side == side[number(p)]) to p.bowl

play:
  text: Black begins. The game ends after two passes in a row, or after 162 moves.
  do:
    - turns: clockwise
      until: passes == 2 or moves == 162
      do:
        - choose: [place, pass]
        - moves += 1

actions:
  place:
    text: Place a stone, and capture each of the other player's chains that has no free neighbour.
    with: {at: vacant}
    require:
      no_ko: {that: at != ko, reason: You cannot retake a ko at once}
      no_suicide:
        after: all(breathes(chain) for chain in regions(held(me)))
        reason: Your stones would have no free neighbour
    do:
      - let in_eye = all(n in held(left(me)) for n in neighbours(at))
      - move top(me.bowl) to at
      - let dead = x for chain in regions(held(left(me))) where not breathes(chain) for x in chain
      - move (s for x in dead for s in x) to left(me).bowl
      - ko = first(dead) if in_eye and count(dead) == 1 else none
      - passes = 0
  pass:
    do: [passes += 1, ko = none]

scoring:
  stones: count(held(me))
  territory: sum(count(area) for area in regions(vacant) where surrounded(area))
  komi: 7 if me == seat(2) else 0
tie_breaks:
  half_point: {points: 1 if me == seat(2) else 0, text: "The komi is 7.5, so White wins a tie."}

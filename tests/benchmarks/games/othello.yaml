format: 1
name: Othello
text: Trap the other player's discs between your own to flip them. Most discs wins.
players: 2

enums:
  side: [black, white]

cards:
  disc: {one_per: {side: side}, copies: 64, colour: $side}

zones:
  square:
    holds: disc
    seen_by: everyone
    capacity: 1
    board: {shape: squares, rows: 8, diagonals: true}
  supply: {holds: disc, seen_by: everyone, per: player, quiet: true}

functions:
  has(p, s): any(d.side == side[number(p)] for d in s)
  trapped(ray):
    text: The other player's discs at the start of a ray, if one of yours follows them.
    let:
      stop: first(s in ray where not has(left(me), s))
    is: s in ray where stop != none and has(me, stop) and position(s, ray) < position(stop, ray)
  flips(at): s for ray in rays(at) for s in trapped(ray)

setup:
  - for: p in players
    do: move (d in disc where d.side == side[number(p)]) to p.supply
  - for: s in list(square[e4], square[d5])
    do: move top(seat(1).supply) to s
  - for: s in list(square[d4], square[e5])
    do: move top(seat(2).supply) to s

play:
  text: Black begins. Take turns until neither player can place a disc.
  do:
    - turns: clockwise
      until: not any(can(place) for me in players)
      do: {choose: [place, pass]}

actions:
  place:
    text: Place a disc, and flip all the discs that it traps.
    with: {at: s in square where empty(s)}
    require:
      traps: {that: not empty(flips(at)), reason: You must trap at least one disc}
    do:
      - move top(me.supply) to at
      - for: s in flips(at)
        do:
          - move s to left(me).supply
          - move top(me.supply) to s
  pass:
    require:
      stuck: {that: not can(place), reason: You can place a disc}

scoring:
  discs: count(s in square where has(me, s))

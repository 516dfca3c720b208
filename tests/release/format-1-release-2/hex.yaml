format: 1
name: Hex
text: >
  Take turns to put a stone on an empty cell. X wins by joining the top of the board to the bottom
  with a chain of stones, and O by joining the left side to the right.
players: 2

options:
  size: {default: 11, min: 2, max: 19, text: Cells along each side of the board}

enums: {side: [X, O]}

cards:
  stone: {one_per: {side: side}, copies: (size * size + 1) / 2, colour: $side}
colours: {X: red, O: blue}

zones:
  cell:
    holds: stone
    seen_by: everyone
    capacity: 1
    board: {shape: hexagons, rows: size, outline: rhombus}
  supply: {holds: stone, seen_by: everyone, per: player, quiet: true}

functions:
  my_side: side[number(me)]
  held: c in cell where any(s.side == my_side for s in c)
  edge(cells, n): c in cells where (row(c) if my_side == X else column(c)) == n
  joined: {let: {mine: held}, is: "connected(edge(mine, 1), edge(mine, size), mine)"}

setup:
  text: The first player plays X, and the second O.
  do: {for: me in players, do: move (s in stone where s.side == my_side) to me.supply}

play: {turns: clockwise, do: {choose: place}}

actions:
  place:
    text: Put a stone on an empty cell.
    with: {spot: cell}
    require: {free: {that: empty(spot), reason: That cell is taken}}
    do: move top(me.supply) to spot

endings:
  chain: {if: joined, result: win, text: A chain of stones joins a player's two sides.}

rulings:
  no_swap: The second player may not take over the first stone, so the first player has the edge.
  corners: A corner cell belongs to both of its sides.

examples: hex.examples.yaml

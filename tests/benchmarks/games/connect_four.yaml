format: 1
name: Connect Four
text: Drop discs into an upright frame. The first to have four in a line wins.
players: 2

cards:
  disc: {one_per: {side: players}, copies: 21, label: $side}

zones:
  slot:
    holds: disc
    seen_by: everyone
    capacity: 1
    board: {shape: squares, rows: 6, columns: 7, diagonals: true}

functions:
  is_mine(s): any(d.side == me for d in s)
  spare: first(d in disc where d.side == me and zone(d) == none)

play: {turns: clockwise, do: {choose: drop}}

actions:
  drop:
    text: Drop a disc into a column that is not full. It falls to the lowest empty slot.
    with: {opening: s in slot where row(s) == 1 and empty(s)}
    do:
      - let free = s in slot where column(s) == column(opening) and empty(s)
      - move spare to max(s in free by row(s))

endings:
  four:
    text: Four discs of one player lie in a line.
    if: any(all(is_mine(s) for s in line) for line in lines(slot, 4))
    result: win
  full: {if: not any(empty(s) for s in slot), result: draw, text: The frame is full.}

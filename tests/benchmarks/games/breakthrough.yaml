format: 1
name: Breakthrough
text: Be the first to bring a pawn to the far row, or capture all the other player's pawns.
players: 2

enums:
  army: [black, white]

cards:
  pawn: {one_per: {army: army}, copies: 16, colour: $army}

zones:
  square:
    holds: pawn
    seen_by: everyone
    capacity: 1
    board: {shape: squares, rows: 8, first_row: bottom, diagonals: true}
  captured: {holds: pawn, seen_by: everyone, per: player}

functions:
  my_army: army[number(me)]
  is_mine(s): any(p.army == my_army for p in s)
  advance(s):
    text: The row of a square, counted from your own side.
    is: row(s) if my_army == white else 9 - row(s)

setup:
  text: Fill the two rows nearest to you with your pawns.
  do:
    - for: me in players
      do:
        - for: s in square where advance(s) <= 2
          do: move first(p in pawn where p.army == my_army and zone(p) == none) to s

play: {turns: clockwise, do: {choose: step}}

actions:
  step:
    text: Move a pawn one square forwards, straight or diagonally. Only a diagonal move captures.
    with:
      start: s in square where is_mine(s)
      target: s in neighbours(start) where advance(s) == advance(start) + 1
    require:
      not_own: {that: not is_mine(target), reason: Your own pawn stands there}
      not_blocked:
        if: column(target) == column(start)
        that: empty(target)
        reason: A pawn cannot capture straight ahead
    do:
      - move target to me.captured
      - move start to target

endings:
  through:
    text: A pawn has reached the far row.
    if: any(s in square where advance(s) == 8 and is_mine(s))
    result: win
  wiped_out: {if: count(me.captured) == 16, result: win, text: One player has no pawns left.}

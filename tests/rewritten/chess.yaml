format: 1
name: Chess
text: Checkmate the other king. White begins, at the bottom of the board.
players: 2
enums: {side: [white, black], kind: [pawn, knight, bishop, rook, queen, king]}
cards:
  man: {one_per: {side: side, kind: kind}, copies: 0, colour: $side}
zones:
  square: {holds: man, seen_by: everyone, capacity: 1,
    board: {shape: squares, rows: 8, diagonals: true, first_row: bottom}}
variables:
  rights: {type: list of zone of man, text: The corners whose rooks may still castle}
  passed: {type: zone of man or none, text: The square that a pawn has just jumped over}
  clock: {start: 0, text: Moves since the last capture or pawn move}
functions:
  my_side: side[number(me)]
  forward: 1 if me == seat(1) else -1
  home: 1 if me == seat(1) else 8
  mine(s): not empty(s) and top(s).side == my_side
  enemy(s): not empty(s) and top(s).side != my_side
  holds(s, k): not empty(s) and top(s).kind == k
  my_king: first(s in square where holds(s, king) and mine(s))
  ahead(s, n): square[row(s) + n * forward, column(s)]
  straight(a, b): row(a) == row(b) or column(a) == column(b)
  diagonally_ahead(a, s): row(a) == row(s) + forward and abs(column(a) - column(s)) == 1
  between(a, b): square[(row(a) + row(b)) / 2, (column(a) + column(b)) / 2]
  nearest(ray): first(s in ray where not empty(s))
  reach(ray): first(ray, position(nearest(ray), ray) otherwise count(ray))
  slides_to(s, t): holds(s, queen) or holds(s, rook if straight(s, t) else bishop)
  slides(s): t for ray in rays(s) where any(ray) and slides_to(s, ray[1]) for t in reach(ray)
  jumps(s): t in (square[row(s) + r, column(s) + c] for r in list(-2, -1, 1, 2)
    for c in list(3 - abs(r), abs(r) - 3)) where t != none
  pawn_moves(s): (t in neighbours(s) where diagonally_ahead(t, s) and (enemy(t) or t == passed))
    + (ahead(s, n) for n in 1..(2 if row(s) == home + forward else 1)
    where empty(ahead(s, 1)) and empty(ahead(s, n)))
  castles(s): ray[2] for ray in rays(s) where nearest(ray) in rights and mine(nearest(ray))
    and not attacked(s) and not attacked(ray[1])
  targets(s): pawn_moves(s) if holds(s, pawn) else jumps(s) if holds(s, knight)
    else neighbours(s) + castles(s) if holds(s, king) else slides(s)
  hits(a, s): a != none and enemy(a) and (slides_to(a, s)
    or (holds(a, king) and a in neighbours(s)) or (holds(a, pawn) and diagonally_ahead(a, s)))
  attacked(s): any(hits(nearest(ray), s) for ray in rays(s))
    or any(holds(a, knight) and enemy(a) for a in jumps(s))
  others: s in square where not empty(s) and not holds(s, king)
setup:
  text: On each back row, from the left as white sees it, stand rook, knight, bishop, queen, king, bishop, knight and rook, with eight pawns before them.
  do:
    - for: me in players
      do:
        for: c in 1..8
        do:
          - let officer = list(rook, knight, bishop, queen, king, bishop, knight, rook)[c]
          - create man(my_side, officer) in square[home, c]
          - create man(my_side, pawn) in square[home + forward, c]
    - rights = corners(square)
play:
  text: Take turns to move one man.
  do: {turns: clockwise, do: {choose: step, else: end game}}
actions:
  step:
    text: Move a man as its kind moves. A king castles by moving two squares.
    with:
      start: s in square where mine(s)
      goal: t in targets(start) where not mine(t)
      becomes:
        from: list(queen, rook, bishop, knight)
        if: holds(start, pawn) and row(goal) == 9 - home
    require:
      king_safe: {after: not attacked(my_king), reason: Your king would be in check}
    do:
      - clock = 0 if holds(start, pawn) or not empty(goal) else clock + 1
      - destroy ahead(goal, -1) if holds(start, pawn) and goal == passed else goal
      - move start to goal
      - rights -= r in rights where r in list(start, goal) or (holds(goal, king) and mine(r))
      - if: holds(goal, king) and goal not in neighbours(start)
        then: move square[home, 1 if column(goal) == 3 else 8] to between(start, goal)
      - passed = ahead(start, 1) if holds(goal, pawn) and goal == ahead(start, 2) and any(enemy(n)
        and holds(n, pawn) for n in neighbours(goal) where row(n) == row(goal)) else none
      - {if: becomes != none, then: [destroy goal, "create man(my_side, becomes) in goal"]}
endings:
  checkmate: {if: attacked(my_king) and not can(step), result: lose}
  bare:
    text: Neither side has the men to give mate.
    if: (count(others) == 1 and holds(others[1], knight)) or (all(holds(s, bishop) for s in others)
      and count(distinct((row(s) + column(s)) % 2 for s in others)) <= 1)
    result: draw
  repetition: {if: "repeated(square, rights, passed) >= 3", result: draw}
  fifty_moves: {if: clock >= 100, result: draw}
  stalemate: {result: draw, text: The player to move has no move.}

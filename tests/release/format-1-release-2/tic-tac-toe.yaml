format: 1
name: Tic-tac-toe
text: Take turns to mark the squares of a grid. Three of your marks in a line win.
players: 2

enums:
  symbol: [X, O]

cards:
  mark:
    one_per: {symbol: symbol}
    copies: 5 if symbol == X else 4
    colour: $symbol
colours: {X: red, O: blue}

zones:
  square: {holds: mark, seen_by: everyone, one_per: 1..9, columns: 3, capacity: 1}
  supply: {holds: mark, seen_by: everyone, per: player, quiet: true}

variables:
  plays: {per: player, start: X}

functions:
  marked(p, n): any(m.symbol == p.plays for m in square[n])
  line(p, a, b, c): marked(p, a) and marked(p, b) and marked(p, c)
  has_line(p):
    text: A line is a row, a column or a diagonal.
    is: line(p, 1, 2, 3) or line(p, 4, 5, 6) or line(p, 7, 8, 9)
      or line(p, 1, 4, 7) or line(p, 2, 5, 8) or line(p, 3, 6, 9)
      or line(p, 1, 5, 9) or line(p, 3, 5, 7)

setup:
  text: The first player takes the crosses, and the second the noughts.
  do:
    - seat(2).plays = O
    - for: p in players
      do: move (m in mark where m.symbol == p.plays) to p.supply

play: take_turns

procedures:
  take_turns:
    text: Take turns until someone has a line or the grid is full.
    do:
      - turns: clockwise
        until: all(not empty(s) for s in square)
        do:
          - choose: place
          - if: has_line(me)
            then: end game

actions:
  place:
    text: Put your mark on an empty square.
    with: {spot: square}
    require:
      free: {that: empty(spot), reason: That square is taken}
    do: move top(me.supply) to spot

scoring:
  line:
    text: A line wins. Without one, the game is drawn.
    points: 1 if has_line(me) else 0

rulings:
  squares: The squares are numbered 1 to 9, row by row from the top left.
  first_move: The crosses always begin.

examples: tic-tac-toe.examples.yaml

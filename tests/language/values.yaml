# The table on which values.txt is worked out.
players: 4
teams: 2
enums:
  suit: [clubs, hearts]
  rank: [2, 3, J]
  side: [top, left]
  noise: [i-ah, clubs]
cards:
  card: {one_per: {suit: suit, rank: rank}}
  tile: {one_per: {up: suit}, copies: 2, computed: {x: up, y: up, z: up}, edges: [up, x, y, z]}
tables:
  Tier:
    columns: {legs: number, worth(n): number formula}
    rows:
      Mücke: {legs: 6, worth: n + 1}
      træ: {legs: 0, worth: 2 * n}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
  under: {holds: card, seen_by: everyone, per: card}
  cell: {holds: card, seen_by: everyone, one_per: 1..6, columns: 3}
  yard: {holds: tile, seen_by: everyone, board: {shape: squares, grows: true, rows: 2}}
variables:
  to: {start: 7}
  where: {type: number per suit}
functions:
  double(n): 2 * n
  of_suit(s): c in pile where c.suit == s
  has(r): any(c.rank == r for c in pile)
play:
  - move first(card, 4) to pile
  - move top(card) to seat(2).hand
  - move card[5] to top(seat(2).hand).under
  - move tile[1] to yard[middle]
  - move tile[2] to yard[e1]
  - seat(2).out = true

# `chance` lists the prizes in the order in which they come up.

the higher bid takes the prize, and nothing shows until both have bid:
  chance: [Q of diamonds]
  moves:
    - bid 5 of spades
    - expect: {count(seat(1).hand): 13}
    - bid 6 of hearts
  expect:
    scores: [0, 12]
    count(seat(1).hand): 12

a tied prize is discarded:
  options: {suit_size: 3}
  chance: [3 of diamonds, 2 of diamonds]
  moves: [bid 3 of spades, bid 3 of hearts, bid 2 of spades, bid A of hearts]
  expect: {scores: [2, 0]}

by a house rule, a tied prize goes to the next winner:
  options: {suit_size: 3, ties_carry_over: true}
  chance: [3 of diamonds, 2 of diamonds]
  moves: [bid 3 of spades, bid 3 of hearts, bid 2 of spades, bid A of hearts]
  expect: {scores: [5, 0]}

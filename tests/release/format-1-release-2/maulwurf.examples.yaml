# Cards are listed bottom first, so the last picture of a stack is the next one up.

sixteen friends hide, and the first seat looks for the top picture:
  expect:
    count(hills): 16
    count(distinct(c.friend for c in hills)): 16
    count(stack): 15
    count(sought): 1
    to_move: [seat 1]

two mole cards carry a marking:
  expect:
    c for c in mole where c.marking != none: [mouse (turn), hare (swap)]

a match keeps the picture, turns up the next and searches again:
  position:
    zones: {stack: [owl, frog], hills: [owl, frog, duck]}
  moves:
    - search hills 2
  expect:
    seat(1).found: [frog]
    sought: [owl]
    hills: [owl, frog, duck]
    to_move: [seat 1]
    scores: [1, 0]

a miss leaves the picture for the next player, clockwise:
  players: 3
  position:
    zones: {stack: [owl, frog], hills: [owl, frog, duck]}
  moves:
    - search hills 3
    - expect: {to_move: [seat 2]}
    - search hills 1
    - expect: {to_move: [seat 3]}
    - search hills 3
  expect:
    sought: [frog]
    hills: [owl, frog, duck]
    to_move: [seat 1]
    scores: [0, 0, 0]

a plain card lets nobody turn or swap:
  position:
    zones: {stack: [owl, frog], hills: [owl, frog, duck]}
  moves:
    - search hills 2
  expect:
    moves: [search hills 1, search hills 2, search hills 3]

a half turn sends the first hill to the last place, the second to the last but one, and so on:
  position:
    zones:
      stack: [owl, frog]
      hills: [mouse (turn), hare (swap), hedgehog, frog,
              owl, snail, beetle, duck,
              squirrel, bee, fox, badger,
              stork, cricket, deer, robin]
  moves:
    - search hills 1
    - turn_box
  expect:
    hills: [robin, deer, cricket, stork,
            badger, fox, bee, squirrel,
            duck, beetle, snail, owl,
            frog, hedgehog, hare (swap), mouse (turn)]
    to_move: [seat 2]

the other marking swaps any two mole cards:
  position:
    zones: {stack: [owl, frog], hills: [owl, hare (swap), frog, duck]}
  moves:
    - search hills 2
    - refused: turn_box
    - swap_hills hills 4
    - refused: pair hills 4
    - pair hills 1
  expect:
    hills: [duck, hare (swap), frog, owl]
    to_move: [seat 2]

both markings may be declined:
  position:
    zones: {stack: [owl, frog], hills: [mouse (turn), hare (swap), frog, owl]}
  moves:
    - search hills 1
    - expect: {moves: [turn_box, decline]}
    - decline
    - search hills 2
    - decline
  expect:
    hills: [mouse (turn), hare (swap), frog, owl]
    to_move: [seat 1]

on a hit, the marking comes after taking the picture and before turning up the next:
  position:
    zones: {stack: [owl, mouse], hills: [mouse (turn), frog, owl]}
  moves:
    - search hills 1
    - expect: {seat(1).found: [mouse], sought: []}
    - turn_box
  expect:
    hills: [owl, frog, mouse (turn)]
    sought: [owl]
    to_move: [seat 1]

no marking follows the last picture:
  position:
    zones: {stack: [hare], hills: [hare (swap), frog, owl]}
  moves:
    - search hills 1
  expect: {over: true}

the game ends when every picture is taken, and most pictures wins:
  position:
    zones:
      stack: [owl]
      hills: [owl, frog]
      found: [[], [frog, duck]]
  moves:
    - expect: {over: false}
    - search hills 1
  expect: {over: true, scores: [1, 2], winners: [seat 2]}

a tie is a shared win:
  players: 6
  position:
    zones:
      stack: [owl]
      hills: [owl, frog]
      found: {seat 6: [frog]}
  moves:
    - search hills 1
  expect: {winners: [seat 1, seat 6]}

sixteen friends hide, and the first seat looks for the top picture: remove
a match keeps the picture, turns up the next and searches again: remove
a miss leaves the picture for the next player, clockwise: remove
on a hit, the marking comes after taking the picture and before turning up the next: remove

three pictures lie face up at the start:
  expect:
    count(sought): 3
    count(stack): 13

any face-up picture can be found, and is then replaced:
  position:
    zones: {stack: [bee, duck, owl, frog], hills: [owl, frog, duck, bee]}
  moves:
    - search hills 1
  expect:
    seat(1).found: [owl]
    sought: [frog, duck, bee]
    to_move: [seat 1]

a friend whose picture is still in the stack is a miss:
  position:
    zones: {stack: [bee, duck, owl, frog], hills: [owl, frog, duck, bee]}
  moves:
    - search hills 4
  expect:
    sought: [frog, owl, duck]
    to_move: [seat 2]

the game goes on with fewer pictures once the stack is empty:
  position:
    zones: {stack: [owl, frog], hills: [owl, frog]}
  moves:
    - search hills 1
    - expect: {over: false, sought: [frog]}
    - search hills 2
  expect: {over: true, scores: [2, 0]}

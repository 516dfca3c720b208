# Cards are listed bottom first, so the last card of a stack is the next one flipped.

the cards are dealt evenly, the surplus is set aside, and the first seat flips:
  expect:
    count(p.stack) for p in players: [9, 9, 9, 9]
    count(aside): 3
    to_move: [seat 1]
    moves: [flip]

three players get all the cards:
  players: 3
  expect:
    count(p.stack) for p in players: [13, 13, 13]

on the same value each makes the other's noise, and Ella is faster:
  text: From the rulebook. Linda, in seat 2, shows cow 8, and Ella flips donkey 8.
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - {seat 2: make_noise i-ah, after_ms: 600}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [3, 1, 1, 1]
    count(p.pile) for p in players: [0, 0, 0, 0]
    to_move: [seat 1]

on the same value each makes the other's noise, and Linda is faster:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 600}
    - {seat 2: make_noise i-ah, after_ms: 400}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 3, 1, 1]
    to_move: [seat 2]

on the same animal each calls the other's value, and Linda is faster:
  text: From the rulebook. Ella, in seat 2, shows cow 3, and Linda flips cow 6.
  position:
    zones:
      stack: [[cat 2, cow 6], [cat 7], [frog 4], [frog 5]]
      pile: [[], [cow 3]]
  moves:
    - flip
    - {seat 1: call_value 3, after_ms: 400}
    - {seat 2: call_value 6, after_ms: 600}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [3, 1, 1, 1]

on the same animal each calls the other's value, and Ella is faster:
  position:
    zones:
      stack: [[cat 2, cow 6], [cat 7], [frog 4], [frog 5]]
      pile: [[], [cow 3]]
  moves:
    - flip
    - {seat 1: call_value 3, after_ms: 600}
    - {seat 2: call_value 6, after_ms: 400}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 3, 1, 1]

everyone may react once after every flip, and without a duel or a slap it does nothing:
  position:
    zones:
      stack: [[cat 2, pig 5], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - expect: {to_move: [seat 1, seat 2, seat 3, seat 4]}
    - {seat 1: make_noise moo, after_ms: 300}
    - {refused: call_value 8, by: seat 1}
    - {seat 2: call_value 5, after_ms: 500}
    - {seat 3: slap seat 2, after_ms: 700}
    - seat 4: wait
  expect:
    scores: [2, 2, 1, 1]
    count(p.pile) for p in players: [1, 1, 0, 0]
    to_move: [seat 2]

only top cards count:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8, pig 5]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 2, 0, 0]

if the fastest of two is wrong, the other wins even without reacting:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise i-ah, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 3, 1, 1]
    to_move: [seat 2]

calling a value where a noise is due is wrong:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: call_value 8, after_ms: 400}
    - {seat 2: make_noise oink, after_ms: 600}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 3, 1, 1]

an onlooker's answer and a duellist's slap do nothing:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 3: make_noise moo, after_ms: 200}
    - {seat 2: slap seat 1, after_ms: 300}
    - {seat 1: make_noise moo, after_ms: 900}
    - seat 4: wait
  expect:
    scores: [3, 1, 1, 1]

if nobody answers, the next player flips:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 0, 0]
    to_move: [seat 2]

an answer after the time limit is none:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 3001}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 0, 0]

answers 50 ms apart are a tie, and the next player flips:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - {seat 2: make_noise i-ah, after_ms: 450}
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 0, 0]
    to_move: [seat 2]

answers 51 ms apart are no tie:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - {seat 2: make_noise i-ah, after_ms: 451}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [3, 1, 1, 1]

a right and a wrong answer can tie:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - {seat 2: make_noise baa, after_ms: 420}
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 0, 0]

an option widens the tie:
  options: {tie_ms: 200}
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - {seat 2: make_noise i-ah, after_ms: 600}
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 0, 0]

a match left over from a tie is not fought again:
  position:
    zones:
      stack: [[cat 2, pig 5], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8], [donkey 8]]
  moves:
    - flip
    - {seat 2: make_noise i-ah, after_ms: 400}
    - seat 1: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 1, 0]

a duel leaves the other piles alone, and its winner flips next:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [pig 5], [], [cow 8]]
  moves:
    - flip
    - {seat 4: make_noise i-ah, after_ms: 400}
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
  expect:
    count(p.pile) for p in players: [0, 1, 0, 0]
    to_move: [seat 4]

in a three-way duel the flipper may answer by value, and takes all three piles:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 1: make_noise i-ah, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [4, 1, 1, 1]

in a three-way duel the flipper may answer by animal:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 1: call_value 3, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [4, 1, 1, 1]

in a three-way duel an opponent answers the flipper:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 3: call_value 8, after_ms: 400}
    - {seat 1: call_value 3, after_ms: 600}
    - seat 2: wait
    - seat 4: wait
  expect:
    scores: [1, 1, 4, 1]

an opponent who answers another opponent is wrong:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [frog 8]]
  moves:
    - flip
    - {seat 2: make_noise ribbit, after_ms: 400}
    - {seat 3: make_noise moo, after_ms: 600}
    - seat 1: wait
    - seat 4: wait
  expect:
    scores: [1, 1, 4, 1]

if the fastest of three is wrong, the second fastest wins, right or not:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 1: make_noise baa, after_ms: 400}
    - {seat 2: make_noise oink, after_ms: 600}
    - {seat 3: call_value 8, after_ms: 800}
    - seat 4: wait
  expect:
    scores: [1, 4, 1, 1]

if the fastest of three is wrong and no other reacts, nobody wins:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 1: make_noise baa, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 1, 0]
    to_move: [seat 2]

if the fastest of three is wrong and the others tie, nobody wins:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 1: make_noise baa, after_ms: 400}
    - {seat 2: make_noise moo, after_ms: 600}
    - {seat 3: call_value 8, after_ms: 630}
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 1, 0]

if two of three tie for fastest, nobody wins:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [donkey 8], [cow 3]]
  moves:
    - flip
    - {seat 1: call_value 3, after_ms: 400}
    - {seat 2: make_noise moo, after_ms: 430}
    - {seat 3: call_value 8, after_ms: 900}
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 1, 0]

won piles go under the stack clockwise from the winner's own, oldest card first:
  text: The reversed stack is the order in which its cards will be flipped.
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[pig 2], [pig 5, donkey 8], [pig 7, cow 3]]
  moves:
    - flip
    - {seat 2: make_noise moo, after_ms: 400}
    - seat 1: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    reversed(seat(2).stack): [cat 6, pig 5, donkey 8, pig 7, cow 3, pig 2, cow 8]

a slap on the highest mosquito takes every face-up card:
  text: A small mosquito on a 6 beats a large one on a 3.
  position:
    zones:
      stack: [[cat 2, hand], [cat 6], [frog 4], [frog 5]]
      pile: [[], [mosquito 3], [pig 6 with mosquito], [cow 8]]
  moves:
    - flip
    - {seat 4: slap seat 3, after_ms: 400}
    - {seat 2: slap seat 3, after_ms: 600}
    - seat 1: wait
    - seat 3: wait
  expect:
    scores: [1, 1, 1, 5]
    count(p.pile) for p in players: [0, 0, 0, 0]
    to_move: [seat 4]

of two mosquitoes with one value, the larger picture counts:
  position:
    zones:
      stack: [[cat 2, hand], [cat 6], [frog 4], [frog 5]]
      pile: [[], [frog 3 with mosquito], [mosquito 3]]
  moves:
    - flip
    - {seat 1: slap seat 2, after_ms: 300}
    - {seat 2: slap seat 3, after_ms: 500}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 4, 1, 1]

a wrong slap costs only the chance:
  position:
    zones:
      stack: [[cat 2, hand], [cat 6], [frog 4], [frog 5]]
      pile: [[], [mosquito 3], [pig 6 with mosquito], [cow 8]]
  moves:
    - flip
    - {seat 1: slap seat 2, after_ms: 300}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [2, 2, 2, 2]
    count(p.pile) for p in players: [1, 1, 1, 1]
    to_move: [seat 2]

a wrong slap does not tie with a right one:
  position:
    zones:
      stack: [[cat 2, hand], [cat 6], [frog 4], [frog 5]]
      pile: [[], [mosquito 3], [pig 6 with mosquito], [cow 8]]
  moves:
    - flip
    - {seat 1: slap seat 2, after_ms: 400}
    - {seat 2: slap seat 3, after_ms: 410}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 5, 1, 1]

after tied right slaps nothing happens, and the next flip brings a new chance:
  position:
    zones:
      stack: [[cat 2, hand], [cat 6], [frog 4], [frog 5]]
      pile: [[], [pig 2], [pig 6 with mosquito]]
  moves:
    - flip
    - {seat 1: slap seat 3, after_ms: 400}
    - {seat 4: slap seat 3, after_ms: 440}
    - seat 2: wait
    - seat 3: wait
    - expect: {scores: [2, 2, 2, 1], to_move: [seat 2]}
    - flip
    - {seat 4: slap seat 3, after_ms: 400}
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
  expect:
    scores: [1, 0, 1, 5]

a mosquito flipped while a hand shows is slapped:
  position:
    zones:
      stack: [[cat 2, mosquito 5], [cat 6], [frog 4], [frog 1]]
      pile: [[], [hand]]
  moves:
    - flip
    - {seat 3: slap seat 1, after_ms: 400}
    - seat 1: wait
    - seat 2: wait
    - seat 4: wait
  expect:
    scores: [1, 1, 3, 1]

a slap replaces a duel on the same flip:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8], [hand], [mosquito 2]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 300}
    - {seat 3: slap seat 4, after_ms: 900}
    - seat 2: wait
    - seat 4: wait
  expect:
    scores: [1, 1, 5, 1]

a hand without a mosquito leaves a duel as it is:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8], [hand]]
  moves:
    - flip
    - {seat 3: slap seat 1, after_ms: 200}
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 4: wait
  expect:
    scores: [3, 1, 2, 1]

a mosquito is not slapped once the hand is covered:
  position:
    zones:
      stack: [[cat 2, cow 8], [cat 6], [frog 4], [frog 5]]
      pile: [[hand], [mosquito 3]]
  moves:
    - flip
    - {seat 3: slap seat 2, after_ms: 400}
    - seat 1: wait
    - seat 2: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [2, 1, 0, 0]

two hands are no duel:
  position:
    zones:
      stack: [[cat 2, hand], [cat 6], [frog 4], [frog 5]]
      pile: [[], [hand]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [1, 1, 0, 0]

a player whose stack is empty is skipped, but still duels:
  position:
    zones:
      stack: [[cat 2, pig 5], [], [frog 4, donkey 8], [frog 1]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
    - expect: {to_move: [seat 3]}
    - flip
    - {seat 2: make_noise i-ah, after_ms: 400}
    - seat 1: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [2, 2, 1, 1]
    to_move: [seat 2]

when nobody can flip, each shuffles their own pile, and the seat after the flipper goes on:
  position:
    turn: seat 2
    zones:
      stack: [[], [pig 5], [], []]
      pile: [[cow 1, cow 3], [cat 2], [frog 4], [cat 6]]
  moves:
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    count(p.pile) for p in players: [0, 0, 0, 0]
    sort(c in seat(1).stack by c.value): [cow 1, cow 3]
    sort(c in seat(2).stack by c.value): [cat 2, pig 5]
    to_move: [seat 3]

the game ends the third time that nobody can flip with no cards won in between:
  players: 3
  position:
    zones:
      stack: [[], [], [pig 5]]
      pile: [[cow 1], [cat 2]]
  moves:
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
    - expect: {over: false}
    - flip
    - seat 1: wait
    - seat 2: wait
    - seat 3: wait
  expect:
    over: true

winning cards starts that count again:
  position:
    variables: {stalls: 2}
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    stalls: 0

with four players the game ends when one is out, and most cards wins:
  position:
    zones:
      stack: [[cat 2, donkey 8], [], [frog 4], [frog 5, frog 1]]
      pile: [[], [cow 8], [], [pig 2, pig 5]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    over: true
    scores: [3, 0, 1, 4]
    winners: [seat 4]

with three players the game also ends when one is out:
  players: 3
  position:
    zones:
      stack: [[cat 2, donkey 8], [], [frog 4]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
  expect:
    over: true
    winners: [seat 1]

with five players it takes two, and one who is out neither flips nor reacts:
  players: 5
  position:
    zones:
      stack: [[pig 5, donkey 8], [], [pig 2], [frog 5], [frog 1]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
    - seat 5: wait
    - expect: {over: false, seat(2).out: true}
    - flip
    - expect: {to_move: [seat 1, seat 3, seat 4, seat 5]}
    - seat 1: wait
    - seat 3: wait
    - seat 4: wait
    - seat 5: wait
    - expect: {to_move: [seat 3]}
    - flip
    - {seat 1: call_value 2, after_ms: 400}
    - seat 3: wait
    - seat 4: wait
    - seat 5: wait
  expect:
    over: true
    scores: [4, 0, 0, 1, 1]

with six players one who is out does not end the game:
  players: 6
  position:
    zones:
      stack: [[cat 2, donkey 8], [], [frog 4], [frog 5], [frog 1], [pig 2]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
    - seat 5: wait
    - seat 6: wait
  expect:
    over: false
    seat(2).out: true

among those with most cards, most cards with a mosquito wins:
  text: Large and small mosquitoes count alike, face up or face down.
  position:
    zones:
      stack: [[mosquito 2, donkey 8], [], [mosquito 3, frog 4], [mosquito 5]]
      pile: [[], [cow 8], [pig 6 with mosquito]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [3, 0, 3, 1]
    winners: [seat 3]

a full tie is a shared win:
  position:
    zones:
      stack: [[mosquito 2, donkey 8], [], [frog 1, frog 4], [mosquito 5]]
      pile: [[], [cow 8], [pig 6 with mosquito]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    winners: [seat 1, seat 3]

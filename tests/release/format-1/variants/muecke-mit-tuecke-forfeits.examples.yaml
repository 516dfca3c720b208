everyone may react once after every flip, and without a duel or a slap it does nothing: remove
if the fastest of two is wrong, the other wins even without reacting: remove
calling a value where a noise is due is wrong: remove
an onlooker's answer and a duellist's slap do nothing: remove
an opponent who answers another opponent is wrong: remove
if the fastest of three is wrong, the second fastest wins, right or not: remove
of two mosquitoes with one value, the larger picture counts: remove
a wrong slap costs only the chance: remove
a wrong slap does not tie with a right one: remove
a slap replaces a duel on the same flip: remove
a hand without a mosquito leaves a duel as it is: remove

a needless reaction costs a card, and waiting costs none:
  position:
    zones:
      stack: [[cat 2, pig 5], [cat 6], [frog 4, frog 1], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - seat 1: wait
    - seat 2: wait
    - {seat 3: slap seat 2, after_ms: 700}
    - seat 4: wait
  expect:
    aside: [frog 1]
    scores: [2, 2, 1, 1]

a wrong answer loses the duel and costs a card as well:
  position:
    zones:
      stack: [[cat 7, cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise i-ah, after_ms: 400}
    - seat 2: wait
    - seat 3: wait
    - seat 4: wait
  expect:
    aside: [cat 2]
    scores: [1, 3, 1, 1]

a right answer that is too slow costs no forfeit:
  position:
    zones:
      stack: [[cat 2, donkey 8], [cat 6], [frog 4], [frog 5]]
      pile: [[], [cow 8]]
  moves:
    - flip
    - {seat 1: make_noise moo, after_ms: 400}
    - {seat 2: make_noise i-ah, after_ms: 900}
    - seat 3: wait
    - seat 4: wait
  expect:
    aside: []
    scores: [3, 1, 1, 1]

an empty stack pays nothing, and a forfeit can put a player out:
  position:
    zones:
      stack: [[pig 5], [cat 6], [frog 4], [frog 5]]
  moves:
    - flip
    - {seat 1: slap seat 2, after_ms: 300}
    - {seat 2: slap seat 1, after_ms: 400}
    - seat 3: wait
    - seat 4: wait
  expect:
    scores: [1, 0, 1, 1]
    over: true

# Hearts' own examples end after one deal, so none of them is inherited. Each position here is the
# last trick of a deal, which seat 4 takes with one heart in it.

the first deal passes to the left:
  expect: {passing: left, count(me.hand): 13, to_move: [seat 1, seat 2, seat 3, seat 4]}

the points of a deal are added up, and the next passes to the right:
  position:
    phase: play_tricks
    zones: &last_trick
      hand: [[2 of clubs], [3 of clubs], [2 of hearts], [A of clubs]]
    variables: {passing: left, taken: [13, 12, 0, 0], total: [10, 20, 30, 40]}
  moves: &played [play 2 of clubs, play 3 of clubs, play 2 of hearts, play A of clubs]
  expect:
    scores: [23, 32, 30, 41]
    passing: right
    count(p.hand) for p in players: [13, 13, 13, 13]

the third deal passes across:
  position: {phase: play_tricks, zones: *last_trick, variables: {passing: right}}
  moves: *played
  expect: {passing: across}

the fourth deal has no pass:
  position: {phase: play_tricks, zones: *last_trick, variables: {passing: across}}
  moves: *played
  expect: {passing: keep, moves: [play 2 of clubs]}

the game goes on at 99:
  position: {phase: play_tricks, zones: *last_trick, variables: {total: [0, 5, 5, 98]}}
  moves: *played
  expect: {over: false}

the game ends at 100, and the fewest points win:
  position: {phase: play_tricks, zones: *last_trick, variables: {total: [0, 5, 5, 99]}}
  moves: *played
  expect: {over: true, winners: [seat 1]}

shooting the moon adds 26 to the others' totals:
  position:
    phase: play_tricks
    zones: *last_trick
    variables: {taken: [0, 0, 0, 25], total: [1, 2, 3, 4]}
  moves: *played
  expect: {scores: [27, 28, 29, 4]}

# Tests of the rules: a position, some moves, and what should come of them.
a lead costs fame and brings alibis:
  players: 2
  position:
    phase: investigate
    zones:
      culprit: [cat]
      crowd: [vole, mole, bear]
      desk: [Door to Door]
  moves: [follow Door to Door]
  expect:
    seat(1).hand: [mole, bear]
    seat(1).fame: -1

footprints rule out the other sizes for everyone:
  players: 2
  position:
    phase: investigate
    zones:
      culprit: [cat]
      desk: [Footprints]
      hand: [[], [otter]]
  moves:
    - follow Footprints
    - {refused: accuse bear, because: does not fit}
    - {refused: accuse otter, because: alibi}
  expect:
    moves: [accuse badger, accuse cat, accuse hare]

a wrong guess helps the others:
  players: 2
  options: {cases: 1}
  position:
    phase: investigate
    zones:
      culprit: [cat]
      hand: [[otter], [hare]]
  moves:
    - accuse badger
    - expect: {cleared: [otter]}
    - accuse cat
  expect:
    scores: [-3, 8]
    over: true

a pickpocket takes an alibi:
  players: 2
  position:
    phase: investigate
    zones:
      culprit: [cat]
      desk: [Pickpocket]
      hand: [[], [hare]]
  moves: [follow Pickpocket, mark seat 2]
  expect:
    seat(1).hand: [hare]

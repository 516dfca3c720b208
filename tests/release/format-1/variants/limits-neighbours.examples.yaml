a count above the limit wins the challenge: remove
a count equal to the limit is safe: remove
each face-down card raises the limit of its colour by one: remove
a face-down card raises no other colour: remove
one card is too many for a limit of zero: remove
a colour without a limit is always safe: remove
a challenge is about the player's latest card only: remove
all four cards of a set are counted: remove
the game ends after the last limit card, and most points wins: remove
a tie is a shared win: remove

winning against the neighbour on the right counts double:
  players: 4
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, red]
      hand: [[red], [green], [green], [green]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    scores: [-4, 2, 0, 0]

losing against the neighbour on the left counts double:
  players: 4
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      hand: [[red], [green], [green], [blue]]
  moves: [play_one red, play_one green, play_one green, challenge seat 1]
  expect:
    scores: [2, 0, 0, -4]

a challenge across the table counts once:
  players: 4
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, red]
      hand: [[red], [green], [green], [green]]
  moves: [play_one red, play_one green, challenge seat 1]
  expect:
    scores: [-2, 0, 1, 0]

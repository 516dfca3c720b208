# Cards are listed bottom first, so the last card of the deck is the next one drawn.
# Limit card 21 allows 2 of each colour. Limit card 1 allows no blue and any number of purple.

each player is dealt five cards, and all lay one down at once:
  players: 3
  expect:
    count(p.hand) for p in players: [5, 5, 5]
    count(deck): 45
    count(limits): 1
    to_move: [seat 1, seat 2, seat 3]

all 24 limit cards are played:
  expect:
    count(limits) + count(limit_deck): 24

an option plays fewer limit cards:
  options: {rounds: 3}
  expect:
    count(limits) + count(limit_deck): 3

nothing is laid down until all have chosen, and then the first seat starts:
  players: 2
  position:
    zones:
      limit_deck: [id 21]
      hand: [[red, blue], [green, blue]]
  moves:
    - seat 2: raise_limit green
    - expect: {seat(2).secret: [], to_move: [seat 1]}
    - seat 1: raise_limit red
  expect:
    limits: ["blue 2, red 2, green 2, yellow 2, purple 2"]
    p.secret for p in players: [[red], [green]]
    moves: [play_one blue]
    to_move: [seat 1]

a player plays one card, then draws one:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      deck: [yellow, purple]
      hand: [[red, blue], [green]]
  moves:
    - play_one red
  expect:
    pile: [red]
    seat(1).hand: [blue, purple]
    to_move: [seat 2]

four of a colour go on the pile for two new cards and a point:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      deck: [blue, yellow, purple]
      hand: [[red, red, red, red, green], [green]]
  moves:
    - play_four red
  expect:
    pile: [red, red, red, red]
    seat(1).hand: [green, yellow, purple]
    deck: [blue]
    scores: [1, 0]
    to_move: [seat 2]

the face-down card does not count towards four of a colour:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      hand: [[red, red, red, green], [green]]
      secret: [[red], [blue]]
  moves:
    - refused: play_four red
      because: You need four red cards
  expect:
    moves: [play_one red, play_one green]

only another player who has played this round can be challenged:
  players: 3
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      hand: [[red, red], [green, green], [blue, blue]]
  moves:
    - refused: challenge seat 2
      because: not played
    - play_one red
    - refused: challenge seat 3
      because: not played
    - play_one green
    - play_one blue
    - refused: challenge seat 1
      because: yourself
  expect:
    moves: [play_one red, challenge seat 2, challenge seat 3]

a count above the limit wins the challenge:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, green, red]
      hand: [[red], [green]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    scores: [-2, 1]

a count equal to the limit is safe:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, green, green, green]
      hand: [[red], [green]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    scores: [1, -2]

each face-down card raises the limit of its colour by one:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, red, red]
      hand: [[red], [green]]
      secret: [[red], [red]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    scores: [1, -2]

a face-down card raises no other colour:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, red, red]
      hand: [[red], [green]]
      secret: [[red], [blue]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    scores: [-2, 1]

one card is too many for a limit of zero:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 1]
      hand: [[blue], [green]]
  moves:
    - play_one blue
    - challenge seat 1
  expect:
    scores: [-2, 1]

a colour without a limit is always safe:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 1]
      pile: [purple, purple, purple, purple, purple, purple, purple, purple, purple, purple]
      hand: [[purple], [green]]
  moves:
    - play_one purple
    - challenge seat 1
  expect:
    scores: [1, -2]

a challenge is about the player's latest card only:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, red]
      hand: [[red, blue], [green, green]]
  moves:
    - play_one red
    - play_one green
    - play_one blue
    - challenge seat 1
  expect:
    scores: [1, -2]

any earlier player can be challenged, not only the last:
  players: 4
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red, red]
      hand: [[red], [green], [blue], [blue]]
  moves:
    - play_one red
    - play_one green
    - challenge seat 1
  expect:
    scores: [-2, 0, 1, 0]

cards played after the challenged one are counted too:
  players: 4
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      pile: [red]
      hand: [[red], [red], [blue], [blue]]
  moves:
    - play_one red
    - play_one red
    - challenge seat 1
  expect:
    scores: [-2, 0, 1, 0]

all four cards of a set are counted:
  text: Limit card 22 allows 3 of each colour.
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 22]
      hand: [[red, red, red, red], [green]]
  moves:
    - play_four red
    - challenge seat 1
  expect:
    scores: [-1, 1]

the pile comes back from under the deck in the order played:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      limit_deck: [id 22]
      deck: [purple, purple, purple, purple]
      hand: [[red, blue], [green, yellow]]
  moves:
    - play_one red
    - play_one green
    - play_one blue
    - challenge seat 1
    - expect: {pile: [], deck: [blue, green, red, purple]}
    - seat 1: raise_limit purple
    - seat 2: raise_limit yellow
    - play_one purple
    - play_one purple
    - expect: {seat(2).hand: [purple], seat(1).hand: [red]}
    - play_one purple
  expect:
    seat(2).hand: [green]
    deck: [blue]

the face-down cards go back, and hands are not filled up:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      limit_deck: [id 22]
      deck: [purple, purple, purple]
      hand: [[red], [green]]
      secret: [[yellow], [blue]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    seat(1).hand: [yellow, purple]
    seat(2).hand: [blue, green]
    p.secret for p in players: [[], []]

a challenger who loses starts the next round, in which nobody has played yet:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      limit_deck: [id 22]
      hand: [[red, blue, blue], [green, green]]
  moves:
    - play_one red
    - challenge seat 1
    - seat 1: raise_limit blue
    - seat 2: raise_limit green
  expect:
    to_move: [seat 2]
    moves: [play_one green]

a player who is caught starts the next round:
  players: 3
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      limit_deck: [id 22]
      pile: [red, red]
      hand: [[blue, blue], [red, green], [blue]]
  moves:
    - play_one blue
    - play_one red
    - challenge seat 2
    - seat 1: raise_limit blue
    - seat 2: raise_limit green
    - seat 3: raise_limit blue
  expect:
    to_move: [seat 2]

the game ends after the last limit card, and most points wins:
  players: 2
  position:
    phase: take_turns
    variables: {points: [0, 5]}
    zones:
      limits: [id 21]
      hand: [[red], [green]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    over: true
    scores: [1, 3]
    winners: [seat 2]

a tie is a shared win:
  players: 2
  position:
    phase: take_turns
    variables: {points: [0, 3]}
    zones:
      limits: [id 21]
      hand: [[red], [green]]
  moves:
    - play_one red
    - challenge seat 1
  expect:
    scores: [1, 1]
    winners: [seat 1, seat 2]

an empty deck gives no card:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      hand: [[red, blue], [green]]
  moves:
    - play_one red
  expect:
    seat(1).hand: [blue]

a deck of one card gives one for four of a colour:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      deck: [blue]
      hand: [[red, red, red, red], [green]]
  moves:
    - play_four red
  expect:
    seat(1).hand: [blue]
    scores: [1, 0]

a player who starts a turn without cards draws one:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      deck: [yellow, purple, blue]
      hand: [[red], []]
  moves:
    - play_one red
  expect:
    seat(2).hand: [purple]
    moves: [play_one purple, challenge seat 1]

a player who has no card and gets none must challenge:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      hand: [[red], []]
  moves:
    - play_one red
  expect:
    to_move: [seat 2]
    moves: [challenge seat 1]

a player who can neither lay, play nor challenge is passed over:
  players: 2
  position:
    zones:
      limit_deck: [id 21]
      hand: [[], [red, green]]
  moves:
    - expect: {to_move: [seat 2]}
    - raise_limit red
  expect:
    to_move: [seat 2]
    moves: [play_one green]

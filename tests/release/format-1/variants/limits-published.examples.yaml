all 24 limit cards are played: remove
four of a colour go on the pile for two new cards and a point: remove
cards played after the challenged one are counted too: remove
all four cards of a set are counted: remove
a deck of one card gives one for four of a colour: remove

two players play 10 limit cards:
  players: 2
  expect:
    count(limits) + count(limit_deck): 10

six players play 18 limit cards:
  players: 6
  expect:
    count(limits) + count(limit_deck): 18

of four of a colour, two go on the pile, and two on the deck after drawing four:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      deck: [green, blue, blue, yellow, purple]
      hand: [[red, red, red, red, green], [green]]
  moves:
    - play_four red
  expect:
    pile: [red, red]
    seat(1).hand: [green, blue, blue, yellow, purple]
    deck: [green, red, red]
    scores: [1, 0]

a short deck gives what it has, and only the two on the pile are counted:
  players: 2
  position:
    phase: take_turns
    zones:
      limits: [id 21]
      deck: [blue]
      hand: [[red, red, red, red], [green]]
  moves:
    - play_four red
    - expect:
        seat(1).hand: [blue]
        deck: [red, red]
    - challenge seat 1
  expect:
    scores: [2, -2]

cards played after the challenged one are not counted:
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
    scores: [1, 0, -2, 0]

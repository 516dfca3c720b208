format: 1
name: Trouble
text: A die decides whether the game ends, never ends, or goes wrong.
players: 2

options:
  endless_on: {default: 0}
  broken_on: {default: 0}

play:
  - pick die from 1..4
  - {choose: nod, who: seat(1)}
  - while: die == endless_on
    do: {choose: nod, who: seat(2)}
  - say $(1 / (die - broken_on))

actions:
  nod: {do: say Yes}

scoring:
  nothing: 0

format: 1
name: Relay
text: Turns that repeat, pass without a move, and ask the rival. No score tells who leads.
players: 2

variables:
  steps: {per: player, start: 0}
  guess: {per: player, start: 0, seen_by: owner}

play:
  - turns: clockwise
    until: any(p.steps >= 12 for p in players)
    do:
      - pick die from 1..4
      - if: die > 1
        then: {choose: [run, walk]}
      - if: die == 4
        then: {may: trip, who: left(me)}
      - if: me.steps > 99
        then: say This is never said.
  - if: seat(1).steps > seat(2).steps
    then: say This is said only at the very end.

actions:
  run: {do: me.steps += 3}
  walk: {with: {n: 1..2}, do: [me.guess = n, me.steps += 1, extra turn]}
  trip: {do: left(me).steps -= 1}

endings:
  home: {if: me.steps >= 12, result: win, tested: at the end}

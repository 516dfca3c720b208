format: 1
name: Hide and seek
text: Both hide a coin under one of six cups, and then both lift cups at once. The first to find wins.
players: 2
variables:
  cup: {per: player, start: 0, seen_by: owner}
  lifted: {per: player, type: list of number}
  points: {per: player, start: 0}
play:
  - for: me in players
    do: {choose: hide}
  - while: all(p.points == 0 for p in players)
    do: {sealed: lift}
actions:
  hide: {secret: true, with: {under: 1..6}, do: me.cup = under}
  lift:
    with: {one: (1..6) - me.lifted}
    do: [me.lifted += list(one), {if: left(me).cup == one, then: me.points = 1}]
scoring: {points: me.points}

format: 1
name: Slip
text: The rules go wrong only for a seat that mostly plays well, and now and then does not.
players: 2

variables:
  points: {per: player, start: 0}
  slips: {per: player, start: 0}

play:
  - repeat: 30
    do: {for: me in players, do: {choose: [work, slip]}}
  - {for: me in players, do: say $(1 / (me.slips - 2))}

actions:
  work: {do: me.points += 1}
  slip: {do: me.slips += 1}

scoring:
  points: me.points

format: 1
name: Crowd
players: {min: 2, max: 20}
variables: {p: {per: player, start: 0}}
play: [{for: me in players, do: {choose: take}}]
actions: {take: {with: {n: 1..3}, do: me.p += n * 3000000}}
scoring: {points: me.p}
measures: {x: me.p}

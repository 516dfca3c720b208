format: 1
name: Fates
text: A die decides who wins, if anyone does.
players: 2
teams: 2

options:
  doom: {default: 1}
  stake: {default: 1}

variables:
  die: {start: 0}

play: pick die from 1..4

endings:
  doomed: {if: die <= doom, result: lose, tested: at the end}
  truce: {if: die == 2, result: draw, tested: at the end}
  lucky: {if: die == 3 and me == seat(1), result: win, tested: at the end}
  never: {if: die > 4, tested: at the end}

scoring:
  rank: number(me) * stake * die

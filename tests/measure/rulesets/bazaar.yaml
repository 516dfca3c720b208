format: 1
name: Bazaar
text: Buy goods, make wares of them, and hand those in for fame. No way round makes coins.
players: 2
options:
  days: {default: 6}
enums:
  good: [wool, dye, cloth]
tables:
  ware:
    columns: {needs: good, count: number, gives: good, made: number}
    rows:
      weave: {needs: wool, count: 2, gives: cloth, made: 1}
      boil: {needs: wool, count: 1, gives: dye, made: 1}
  stall:
    columns: {stocks: good, asks: number, pays: number}
    rows:
      shearer: {stocks: wool, asks: 2, pays: 1}
      dyer: {stocks: dye, asks: 3, pays: 2}
      draper: {stocks: cloth, asks: 6, pays: 4}
variables:
  coins: {per: player, start: 4}
  fame: {per: player, start: 0}
  stock: {per: player, type: number per good, start: map(0 for g in good)}
  steps: {per: player, start: 0}
play:
  - repeat: days
    do: [wages, {for: me in players, do: day}]
procedures:
  wages:
    - for: p in players
      do: [pick wage from 1..5, p.coins += wage]
  day:
    - me.steps = 4
    - may_repeat: [buy, sell, make, show]
actions:
  buy:
    with: {at: s in stall where s.asks <= me.coins and me.steps > 0}
    do: [me.steps -= 1, me.coins -= at.asks, "me.stock[at.stocks] += 1"]
  sell:
    with: {at: "s in stall where me.stock[s.stocks] > 0 and me.steps > 0"}
    do: [me.steps -= 1, me.coins += at.pays, "me.stock[at.stocks] -= 1"]
  make:
    with: {what: "w in ware where me.stock[w.needs] >= w.count and me.steps > 0"}
    do: [me.steps -= 1, "me.stock[what.needs] -= what.count", "me.stock[what.gives] += what.made"]
  show:
    require:
      dressed: {that: "me.stock[cloth] > 0 and me.stock[dye] > 0 and me.steps > 0", reason: You need cloth and dye}
    do: [me.steps -= 1, "me.stock[cloth] -= 1", "me.stock[dye] -= 1", me.fame += 4]
scoring:
  fame: me.fame
  coins: me.coins / 3

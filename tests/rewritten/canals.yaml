format: 1
name: Canal Quarter
text: Send workers, trade goods, bid for charters and build your own quarter from tiles.
players: {min: 2, max: 4, default: 3}
options:
  rounds: {default: 5, min: 2, max: 8}
  workers: {default: 3, min: 1, max: 4}
enums:
  good: [wood, stone, grain]
  edge: [grass, road, water]
  use: [home, works, trade, civic, start]
  role:
    forester: Take 1 more wood at the forest.
    banker: Take 1 coin each round.
    architect: Your tiles cost 1 stone less.
    miller: You need not feed your workers.
tables:
  site:
    columns: {room: number, rule: text, effect: steps}
    rows:
      forest: {room: 2, rule: Take 2 wood., effect: "me.stock[wood] += 3 if am(forester) else 2"}
      quarry: {room: 1, rule: Take 2 stone., effect: "me.stock[stone] += 2"}
      fields: {room: 1, rule: Take 3 grain., effect: "me.stock[grain] += 3"}
      exchange: {room: 1, rule: Take 1 coin and buy or sell up to three goods., effect: haggle}
      builder: {room: 4, rule: Build a tile from the market., effect: {may: build}}
      hall: {room: 9, rule: Take 2 coins and go first., effect: [me.coins += 2, starter = me]}
cards:
  tile:
    from: ../drafts/canals.csv
    fields: {name: text, use: use, wood: number, stone: number, points: number, yield: good or none,
      n: edge, e: edge, s: edge, w: edge}
    edges: [n, e, s, w]
    copies: qty
    list:
      - {name: Gate, use: start, wood: 0, stone: 0, points: 0, n: road, e: water, s: road, w: grass,
        copies: 0}
    label: $name
  charter:
    fields: {name: text, rule: text, worth: number formula}
    copies: 2
    list:
      - {name: Landlord, rule: 2 for each home., worth: 2 * built_for(home)}
      - {name: Magnate, rule: 2 for each works., worth: 2 * built_for(works)}
      - {name: Boatman, rule: 2 for each tile of your longest canal., worth: 2 * longest_canal}
      - {name: Patron, rule: 3 for each civic tile., worth: 3 * built_for(civic)}
    label: $name
    rule: $rule
  guild: {one_per: {role: role}}
  worker: {one_per: {boss: players}, copies: workers}
colours: {grass: green, road: grey, water: blue}
zones:
  bag: {holds: tile, seen_by: nobody}
  market: {holds: tile, seen_by: everyone, ordered: false}
  town: {holds: tile, seen_by: everyone, per: player, board: {shape: squares, grows: true, rows: 5}}
  charters: {holds: charter, seen_by: nobody}
  lot: {holds: charter, seen_by: everyone}
  goals: {holds: charter, seen_by: everyone, per: player}
  guilds: {holds: guild, seen_by: nobody, quiet: true}
  power: {holds: guild, seen_by: everyone, per: player}
  spot: {holds: worker, seen_by: everyone, one_per: site}
  idle: {holds: worker, seen_by: everyone, per: player}
variables:
  round: {start: 0}
  starter: {start: seat(1)}
  coins: {per: player, start: 5}
  stock: {per: player, start: map(1 for g in good)}
  price: {start: map(2 for g in good)}
  hunger: {per: player, start: 0}
  bid: {per: player, start: 0}
  trades: {start: 0, quiet: true}
functions:
  am(r): top(me.power).role == r
  built: t for z in me.town for t in z
  built_for(u): count(t in built where t.use == u)
  stone_due(t): max(0, t.stone - (1 if am(architect) else 0))
  longest_canal: max(count(canal) for canal in joined(me.town, water))
setup:
  - move tile to bag
  - shuffle bag
  - move charter to charters
  - shuffle charters
  - move guild to guilds
  - shuffle guilds
  - for: p in players
    do: [move top(guilds) to p.power, create Gate in first(p.town)]
play: {repeat: rounds, do: [prepare, work, auction, feed]}
procedures:
  haggle: [me.coins += 1, {repeat: 3, do: {may: [buy, sell]}}]
  prepare:
    - round += 1
    - move top(bag, min(count(bag), 5 - count(market))) to market
    - for: me in players
      do:
        - move (w in worker where w.boss == me) to me.idle
        - if: am(banker)
          then: me.coins += 1
        - for: t in built where t.yield != none
          do: me.stock[t.yield] += 1
  work:
    turns: clockwise
    from: starter
    until: all(empty(p.idle) for p in players)
    do: [{may: offer}, {choose: send}]
  auction:
    - move top(charters) to lot
    - sealed: bid_for
    - let buyer = max(p in clockwise(starter) by p.bid)
    - buyer.coins -= buyer.bid
    - move lot to buyer.goals
  feed:
    - for: me in players where not am(miller)
      do:
        - if: me.stock[grain] > 0
          then: me.stock[grain] -= 1
          else: me.hunger += 1
actions:
  send:
    with: {where: "s in site where count(spot[s]) < s.room"}
    do: ["move top(me.idle) to spot[where]", where.effect]
  buy:
    with: {g: "g in good where price[g] <= me.coins"}
    do: ["me.coins -= price[g]", "me.stock[g] += 1", "price[g] += 1"]
  sell:
    with: {g: "g in good where me.stock[g] > 0"}
    do: ["price[g] = max(1, price[g] - 1)", "me.coins += price[g]", "me.stock[g] -= 1"]
  build:
    with:
      t: t in market where t.wood <= me.stock[wood] and stone_due(t) <= me.stock[stone]
      place: z in me.town where empty(z)
      way: w in t.faces where fits(w, place)
    do: ["me.stock[wood] -= t.wood", "me.stock[stone] -= stone_due(t)", move way to place]
  offer:
    text: Offer another player one good for one of theirs, or for coins.
    with:
      partner: players - list(me)
      give: g in good where me.stock[g] > 0
      want: g in good where g != give and partner.stock[g] > 0
      sweetener: 0..min(2, me.coins)
    do: {may: "accept(me, give, want, sweetener)", who: partner}
  accept(other, give, want, sweetener):
    do:
      - other.stock[give] -= 1
      - me.stock[give] += 1
      - other.stock[want] += 1
      - me.stock[want] -= 1
      - other.coins -= sweetener
      - me.coins += sweetener
      - trades += 1
  bid_for: {with: {amount: 0..me.coins}, do: me.bid = amount}
scoring:
  tiles: sum(t.points for t in built)
  charters: sum(c.worth for c in me.goals)
  coins: me.coins / 3
  hunger: -2 * me.hunger
measures:
  trades: trades
  tiles_built: count(built) - 1

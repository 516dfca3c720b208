# A game of workers, goods and tiles to start from. The tiles are in tiles.csv, with a column for
# each edge and for each good that a tile costs. Change them in any spreadsheet program. Then:
#   tablerules validate FILE   finds mistakes, in the sheet too
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To try a tile at another value without changing anything:
#   tablerules simulate FILE --sweep tile.abbey.points=5..8
format: 1
name: Little Valley
text: >
  Build one valley together, tile by tile. Its woods, rocks and fields give more as they grow, and
  whoever encloses one scores for it. The most points win.
players: {min: 2, max: 4, default: 3}

# Numbers that a house rule might change. Try: --set workers=3
options:
  rounds: {default: 4, min: 1, text: Rounds in a game}
  workers: {default: 2, min: 1, max: 5, text: Workers that each player has}
  load: {default: 4, min: 1, text: The most goods that a worker can carry}
  shown: {default: 3, min: 1, text: Tiles on offer}

# The goods are also what the tiles' edges show. A new good needs a column in the sheet.
enums:
  good: [wood, stone, grain]
colours: {wood: green, stone: grey, grain: yellow}
icons: {wood: triangle, stone: square, grain: circle}

cards:
  tile:
    from: tiles.csv  # an .xlsx or .ods file works too
    fields:
      name: text
      north: good
      east: good
      south: good
      west: good
      # This is read from the columns Wood, Stone and Grain, in which an empty cell is 0.
      cost: {type: number per good, default: {wood: 0, stone: 0, grain: 0}}
      points: number
    # These fields turn with the tile, and must match the edges that they touch.
    edges: [north, east, south, west]
    label: $name
    rule: Costs $cost.
    look:
      corners: {points: $points}
      text: $(cost[wood])[wood] $(cost[stone])[stone] $(cost[grain])[grain]
      back: green
  worker:
    one_per: {boss: players}
    copies: workers
    label: worker of $boss
    colour: $(lookup(number(boss) - 1, 'red', 'blue', 'purple', 'orange'))
    look: {title: $(number(boss))}

zones:
  bag: {holds: tile, seen_by: nobody}
  offer: {holds: tile, seen_by: everyone, ordered: false}
  # A grid with no size. With `rows: 4`, the valley could grow to 4 by 4 tiles at most.
  valley: {holds: tile, seen_by: everyone, capacity: 1, board: {shape: squares, grows: true}}
  # `per: tile` gives each tile a zone of its own, for whoever works there.
  site: {holds: worker, seen_by: everyone, per: tile, capacity: 1}
  inn: {holds: worker, seen_by: everyone, ordered: false}
  home: {holds: worker, seen_by: everyone, per: player}

variables:
  round: {start: 0}
  goods: {per: player, start: map(2 for g in good)}
  built: {per: player, start: 0, quiet: true}
  enclosed: {per: player, start: 0, quiet: true}

functions:
  # `joined` lists the places that hang together through edges of one good, and `closed` only
  # those groups of which no such edge lies open.
  area(place, g):
    text: An area is a group of tiles that are joined through edges of one good.
    is: first(one for one in joined(valley, g) where place in one) otherwise list()
  harvest(place, g): min(load, count(area(place, g)))
  bonus(place): sum(count(one) for g in good for one in closed(valley, g) where place in one)

setup:
  text: Shuffle the tiles into the bag, and lay one in the middle. Everyone has 2 of each good.
  do:
    - move tile to bag
    - shuffle bag
    - move top(bag) to valley[middle]

play:
  text: >
    Play $rounds rounds. In each, take turns to send one worker until all are out. The player with
    the fewest points begins.
  do:
    - repeat: rounds
      do:
        - new_round
        - turns: clockwise
          from: min(p in clockwise(left(seat(1), round - 1)) by score(p))
          until: all(empty(p.home) for p in players)
          do: [fill_offer, {choose: [build, gather, trade]}]

# Steps with a name.
procedures:
  new_round:
    text: All workers come home.
    sentence: A new round begins, and all workers come home.  # what the log says
    do:
      - round += 1
      - for: p in players
        do: move (w in worker where w.boss == p) to p.home
  fill_offer:
    text: Before each turn, fill the offer up to $shown tiles from the bag.
    do: move top(bag, min(count(bag), shown - count(offer))) to offer

# What a player can do: `with` is what they pick, `require` says what is allowed. `me` is the
# player whose turn it is.
actions:
  build:
    text: >
      Pay for a tile on offer, and lay it next to the valley, turned so that it fits. Your worker
      stays on it. Score its points, and 1 for each tile of every area that it encloses.
    with:
      plan: offer
      place: z in valley where empty(z)  # `valley` lists its tiles' places and those next to them
      way: plan.faces  # each different way to turn the tile
    require:
      affordable:
        that: all(plan.cost[g] <= me.goods[g] for g in good)
        reason: You have too few goods
      fitting: {that: "fits(way, place)", reason: Edges that touch must be alike}
    sentence: $me builds $plan at $(key(place)).
    do:
      - for: g in good
        do: me.goods[g] -= plan.cost[g]
      - move way to place
      - move top(me.home) to plan.site
      - me.built += plan.points
      - me.enclosed += bonus(place)
  gather:
    text: >
      Send a worker to a tile that has none, and pick a good on its edges. Take 1 for each tile of
      that area, up to $load.
    with:
      place: z in valley where not empty(z)
      what: g in good where harvest(place, g) > 0
    require:
      free: {that: empty(top(place).site), reason: A worker is there already}
    sentence: $me gathers $(harvest(place, what)) $what at $(key(place)).
    remarks: {what: "take $(harvest(place, what))"}  # shown with each move that is offered
    do:
      - move top(me.home) to top(place).site
      - me.goods[what] += harvest(place, what)
  trade:
    text: Send a worker to the inn, which has room for all, and take 1 of any good.
    with: {what: good}
    sentence: $me takes 1 $what at the inn.
    do:
      - move top(me.home) to inn
      - me.goods[what] += 1

scoring:
  tiles: {points: me.built, text: The points of the tiles that you have built.}
  areas: {points: me.enclosed, text: 1 for each tile of every area that you have enclosed.}
  goods: {points: "sum(me.goods[g] for g in good) / 3", text: 1 for every 3 goods that you have left.}
tie_breaks:
  spare_goods: {points: "sum(me.goods[g] for g in good)", text: The most goods.}
show_scores: always

examples: tiles.examples.yaml

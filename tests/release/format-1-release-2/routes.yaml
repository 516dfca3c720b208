# A game on a map to start from. The map is routes.csv, with a row for each ferry between two
# islands, and the parcels are routes-parcels.csv. Change them in any spreadsheet program. Then:
#   tablerules validate FILE   finds mistakes, in the sheets too
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To try a parcel at another value without changing anything:
#   tablerules simulate FILE --sweep parcel.piano.points=5..8
format: 1
name: Island Post
text: >
  Carry parcels from island to island. Hiring a boat is dear, and your own ferries are free. The
  most points win.
players: {min: 2, max: 4, default: 3}

# Numbers that a house rule might change. Try: --set hire=2
options:
  rounds: {default: 14, min: 1, text: Turns that each player gets}
  hire: {default: 3, min: 0, text: What a hired boat costs for each crossing}
  wage: {default: 3, min: 0, text: Coins for a turn of work}
  waiting: {default: 6, min: 1, text: Parcels on the map}

# A new island needs its name here, and a ferry in the sheet.
enums:
  island: [Anchor, Bell, Crab, Dune, Eider, Fog, Gull, Holm]

cards:
  ferry:
    from: routes.csv  # an .xlsx or .ods file works too
    # Each field is a column of the sheet. Other columns, for art or notes, are left out.
    fields: {one: island, other: island, cost: number, points: number}
    label: $one-$other
    colour: blue
    look: {corners: {cost: $cost, points: $points}, type: ferry}
  parcel:
    from: routes-parcels.csv
    fields:
      name: text
      goal: island
      points: number
      pay: number  # the coins that it brings or, below 0, costs
    label: $name for $goal
    colour: brown
    look: {title: $name, corners: {points: $points, pay: $pay}, type: for $goal, back: brown}

zones:
  # A zone for each island. The ferries' two islands say which are neighbours.
  quay:
    holds: parcel
    seen_by: everyone
    ordered: false
    one_per: island
    board: {shape: map, links: ferry}
  sack: {holds: parcel, seen_by: top only}
  for_sale: {holds: ferry, seen_by: everyone, ordered: false}
  fleet: {holds: ferry, seen_by: everyone, per: player, ordered: false}
  delivered: {holds: parcel, seen_by: everyone, per: player, look: {layout: pile}}

variables:
  round: {start: 1}
  coins: {per: player, start: 3}

# `me` is the player whose turn it is.
functions:
  on_the_map: p for q in quay for p in q
  # `connected` and `distance` search the map, here along your own ferries and along any.
  reach(start): i in island where i == start or connected(start, i, me.fleet)
  fare(item):
    text: >
      A parcel travels free along your own ferries, from where it lies. A hired boat takes it the
      rest of the way, for $hire coins a crossing.
    is: hire * distance(reach(key(zone(item))), item.goal)

setup:
  text: All ferries are for sale. Shuffle the parcels into the sack.
  do:
    - move ferry to for_sale
    - move parcel to sack
    - shuffle sack

play:
  text: Take turns for $rounds rounds.
  do:
    - turns: clockwise
      until: round > rounds
      do:
        - bring_parcels
        - choose: [deliver, buy, work]
        - if: left(me) == seat(1)
          then: round += 1

# Steps with a name.
procedures:
  bring_parcels:
    text: Fill the map up to $waiting parcels. Each starts on a random island other than its goal.
    do:
      - while: count(on_the_map) < waiting and not empty(sack)
        do:
          - pick start from island - list(top(sack).goal)
          - unload(top(sack), start)
  unload(item, start):
    sentence: $item arrives at $start.  # what the log says in place of each card that moves
    do: move item to quay[start]

# What a player can do: `with` is what they pick, `require` says what is allowed.
actions:
  deliver:
    text: Pay a parcel's fare, take its pay, and keep it for its points.
    with: {item: on_the_map}
    require:
      affordable:
        that: fare(item) <= me.coins + min(item.pay, 0)
        reason: You have too few coins
    sentence: $me delivers $item, for a fare of $(fare(item)).
    remarks: {item: "fare $(fare(item)), pay $item.pay"}
    do:
      - me.coins += item.pay - fare(item)
      - move item to me.delivered
  buy:
    text: Pay for a ferry. It is yours for the rest of the game.
    with: {line: for_sale}
    require:
      affordable: {that: line.cost <= me.coins, reason: You have too few coins}
    sentence: $me buys the ferry $line for $line.cost.
    remarks: {line: costs $line.cost}  # shown with each move that is offered
    do:
      - me.coins -= line.cost
      - move line to me.fleet
  work:
    text: Take $wage coins.
    do: me.coins += wage

scoring:
  parcels: {points: sum(p.points for p in me.delivered), text: The points of your parcels.}
  ferries: {points: sum(f.points for f in me.fleet), text: The points of your ferries.}
tie_breaks:
  coins: {points: me.coins, text: The most coins.}
show_scores: always

examples: routes.examples.yaml

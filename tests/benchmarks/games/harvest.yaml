format: 1
name: Hedge Dyers
text: Gather plants, boil them into dye, and fill the weavers' orders. The most points win.
players: {min: 2, max: 4, default: 3}

options:
  days: {default: 12, min: 4, max: 20, text: Each player has this many turns.}

enums:
  hue: [red, yellow, blue]

cards:
  bundle:
    one_per: {hue: hue, plants: 1..3}
    copies: 3
    colour: $hue
  order:
    fields: {name: text, needs: list of hue, pay: number}
    columns: [name, needs, pay, copies]
    list:
      - [Red Ribbon, [red], 2, 2]
      - [Yellow Cap, [yellow], 2, 2]
      - [Blue Sock, [blue], 2, 2]
      - [Orange Scarf, [red, yellow], 5, 4]
      - [Green Apron, [yellow, blue], 5, 4]
      - [Purple Shawl, [red, blue], 5, 4]
      - [Black Cloak, [red, yellow, blue], 9, 4]
    label: $name
    rule: This order needs $needs dye, and pays $pay points.

zones:
  wild: {holds: bundle, seen_by: nobody}
  hedge: {holds: bundle, seen_by: everyone}
  compost: {holds: bundle, seen_by: everyone, look: {layout: pile}}
  post: {holds: order, seen_by: nobody}
  counter: {holds: order, seen_by: everyone}
  filled: {holds: order, seen_by: everyone, per: player}

variables:
  day: {start: 0}
  basket: {per: player, type: number per hue}
  dye: {per: player, type: number per hue}

functions:
  stock(h): me.basket[h] + 2 * me.dye[h]
  batches: sum(me.basket[h] / 2 for h in hue)

setup:
  text: Shuffle the bundles and the orders. Lay out four of each.
  do:
    - move bundle to wild
    - shuffle wild
    - move top(wild, 4) to hedge
    - move order to post
    - shuffle post
    - move top(post, 4) to counter

play:
  text: On each of $days days, every player gathers, forages or boils, and then may fill one order.
  do:
    - repeat: days
      do:
        - day += 1
        - for: me in clockwise(left(seat(1), day - 1))
          do:
            - choose: [gather, forage, boil]
            - may: deliver

actions:
  gather:
    text: Take the plants of one bundle in the hedge. A new bundle takes its place.
    with: {crop: hedge}
    do:
      - me.basket[crop.hue] += crop.plants
      - move crop to compost
      - {if: empty(wild), then: [move compost to wild, shuffle wild]}
      - move top(wild) to hedge
  forage:
    text: Name a hue. By chance, you find 0 to 3 plants of it.
    with: {wanted: hue}
    do:
      - pick found from 0..3
      - me.basket[wanted] += found
  boil:
    text: Turn every two plants of one hue into a dye of that hue.
    require:
      enough: {that: batches > 0, reason: You need two plants of one hue.}
    do:
      - for: h in hue
        do:
          - me.dye[h] += me.basket[h] / 2
          - me.basket[h] = me.basket[h] % 2
  deliver:
    text: Pay the dyes that an order needs, and keep it. A new order takes its place.
    with: {job: counter}
    require:
      dyed: {that: "all(me.dye[h] > 0 for h in job.needs)", reason: You lack a dye for this order.}
    do:
      - for: h in job.needs
        do: me.dye[h] -= 1
      - move job to me.filled
      - {if: not empty(post), then: move top(post) to counter}

scoring:
  orders: {points: sum(o.pay for o in me.filled), text: Each filled order scores its pay.}
  spare_dye: {points: "sum(me.dye[h] for h in hue)", text: Each unused dye scores 1.}

rulings:
  first_player: The right to begin passes to the left each day.

strategies:
  sensible:
    text: Gather big bundles of the hues that you lack, boil in large batches, and fill the best order.
    prefer:
      - {move: deliver, if: job.pay >= 5 or day >= days - 1, highest: job.pay}
      - decline
      - {move: boil, if: batches >= 3 or day == days}
      - {move: gather, if: crop.plants >= 2, highest: 2 * crop.plants - stock(crop.hue)}
      - {move: forage, lowest: stock(wanted)}
    otherwise: random

format: 1
name: Forest Shuffle
text: >
  Plant trees, and settle animals, plants and mushrooms on their four sides. Each species scores in
  its own way. When the third winter comes, the forest with the most points wins.
players: {min: 2, max: 5, default: 2}

options:
  hand_size: {default: 6, min: 1, max: 10, text: Cards dealt to each player}
  hand_limit: {default: 10, min: hand_size, max: 15, text: The most cards that a hand may hold}
  clearing_limit: {default: 10, min: 1, max: 30, text: A clearing of this many cards is boxed}
  boxed:
    default: lookup(count(players) - 2, 30, 20, 10, 0)
    min: 0
    max: 60
    text: Cards that are left in the box unseen

enums:
  kind: [tree, top_bottom, left_right, winter]
  side: [top, bottom, left, right]
  tag: [tree, bird, butterfly, insect, pawed, plant, mushroom, amphibian, bat, hoofed, deer, season]

cards:
  card:
    from: forest-shuffle.csv
    fields:
      kind: kind
      first_species: species
      first_symbol: species or none
      second_species: species or none
      second_symbol: species or none
    columns: [id, kind, first_species, first_symbol, second_species, second_symbol]  # for variants
    faces:
      tree: {if: kind == tree, species: first_species, symbol: first_symbol, label: $species}
      top: {if: kind == top_bottom, species: first_species, symbol: first_symbol, side: top}
      bottom: {if: kind == top_bottom, species: second_species, symbol: second_symbol, side: bottom}
      left: {if: kind == left_right, species: first_species, symbol: first_symbol, side: left}
      right: {if: kind == left_right, species: second_species, symbol: second_symbol, side: right}
      winter: {if: kind == winter, species: first_species, label: winter}
      back: {species: sapling, label: sapling}
    label: $species ($symbol)
    colour: $symbol
    rule: Costs $species.cost ($species.tags). $species.rule
    look:
      title: $species
      corners: {cost: $species.cost}
      type: $species.tags
      text: $species.rule
      icon: $symbol
      back: "#3f6b4a"
icons: {beech: circle, birch: ring, douglas_fir: square, horse_chestnut: star, linden: hearts,
        oak: clubs, silver_fir: spades, sycamore: diamond}
colours: {beech: green, birch: cyan, douglas_fir: grey, horse_chestnut: orange, linden: yellow,
          oak: brown, silver_fir: blue, sycamore: red}

zones:
  deck: {holds: card, seen_by: nobody}
  winters: {holds: card, seen_by: everyone, look: {layout: pile}}
  clearing: {holds: card, seen_by: everyone, ordered: false}
  box: {holds: card, seen_by: nobody, ordered: false, quiet: true}
  aside: {holds: card, seen_by: nobody, quiet: true}
  hand: {holds: card, seen_by: owner, per: player, capacity: hand_limit, only: kind != winter}
  cave: {holds: card, seen_by: nobody, per: player}
  trees: {holds: card, seen_by: everyone, per: player}
  slots: {holds: card, seen_by: everyone, per: card, one_per: side}

variables:
  turn_number: {start: 0, quiet: true}
  batch: {type: list of card, quiet: true}  # placed, but not yet resolved
  placed_in: {per: card, start: 0, quiet: true}  # the number of that turn
  bonus_earned: {per: card, start: false, quiet: true}

functions:
  attached(t): c for slot in t.slots for c in slot
  forest(p): p.trees + (c for t in p.trees for c in attached(t))
  mushrooms:
    text: Mushrooms grow below trees, and work only there.
    is: c for t in me.trees for c in t.slots[bottom] where mushroom in c.species.tags
  mine(wanted): count(c in forest(me) where c.species == wanted)
  tagged(wanted): count(c in forest(me) where wanted in c.species.tags)
  species_of(wanted):
    count(distinct(c.species for c in forest(me) where wanted in c.species.tags) - list(sapling))
  bees(p): c in forest(p) where c.species == violet_carpenter_bee
  with_bees(p, wanted): count(t in p.trees where t.species == wanted)
    + count(bee in bees(p) where host(bee).species == wanted)
  trees_and_bees(p): count(p.trees) + count(bees(p))
  butterflies_by_species: group(c in forest(me) where butterfly in c.species.tags by c.species)
  butterfly_set(k): count(alike in butterflies_by_species where count(alike) >= k)
  has_room(slot, newcomer):
    empty(slot) or (top(slot).species == newcomer and count(slot) < newcomer.per_slot)
  places(face): list(me.trees) if face.side == none else
    (t.slots[face.side] for t in me.trees where has_room(t.slots[face.side], face.species))
  bears(c, symbol): c.first_symbol == symbol or c.second_symbol == symbol
  room_in_hand: hand_limit - count(me.hand)

setup:
  text: >
    Box $boxed cards unseen. Shuffle two winters into a third of the rest, lay the third winter on
    that, and the other cards on top. Deal $hand_size each.
  do:
    - let winter_cards = c in card where c.kind == winter
    - move card - winter_cards to aside
    - shuffle aside
    - move first(aside, boxed) to box
    - move first(aside, count(aside) / 3) + first(winter_cards, 2) to deck
    - shuffle deck
    - move top(winter_cards) to deck
    - move aside to deck
    - for: p in players
      do: move top(deck, hand_size) to p.hand
    - offer_new_hands

play:
  text: Take turns until the third winter appears.
  do:
    - turns: clockwise
      do: [draw_or_play, tidy_clearing]

procedures:
  offer_new_hands:
    text: A hand without a tree may be changed, once.
    do:
      - for: me in players
        do: {may: new_hand}
  draw_or_play:
    text: Draw two cards, each from the deck or the clearing, or play one card.
    do:
      - turn_number += 1
      - choose: [draw, take, play]
      - if: not empty(batch)  # a card was played
        then: resolve_batch
      - else if: room_in_hand > 0  # the second draw
        then:
          choose: [draw, take]
  tidy_clearing:
    text: >
      At the end of a turn, a clearing of $clearing_limit or more cards is boxed. Extra turns come
      after that, and add up.
    do:
      - if: count(clearing) >= clearing_limit
        sentence: The clearing has $(count(clearing)) cards, and goes into the box.
        then: move clearing to box
  from_deck(target):
    text: A winter that leaves the deck is set aside and replaced. The third ends the game at once.
    do:
      - while: top(deck).kind == winter
        sentence: Winter $(count(winters) + 1) of 3 comes up.
        do:
          - move top(deck) to winters
          - if: count(winters) == 3
            then: end game
      - move top(deck) to target
  draw(n):
    text: Effects, bonuses and mushrooms draw from the deck, and stop at $hand_limit cards in hand.
    do:
      - repeat: min(n, room_in_hand)
        do: from_deck(me.hand)
  put(face, place):
    - move face to place
    - face.card.placed_in = turn_number
  resolve_batch:
    - while: not empty(batch)
      do:
        - if: count(batch) == 1
          then: resolve(first(batch))
          else: {choose: resolve}
  resolve(card):
    text: >
      A played tree or sapling turns the deck's top card into the clearing. Then come your
      mushrooms, the card's effect, and its bonus if every paying card bears its symbol on either
      half. You may decline each of them.
    do:
      - batch -= list(card)
      - arrive(card)
      - if: card.species.effect != none
        then: {may: effect(card)}
      - if: card.species.bonus != none and card.bonus_earned
        then: {may: bonus(card)}
  arrive(card):
    - if: tree in card.species.tags
      then: from_deck(clearing)
    - announce played(card)
  play_free(wanted): {may: place_free(wanted)}
  play_batch:  # a mole's, which may itself be part of a batch
    - let outer = batch
    - batch = list()
    - may_repeat: play
    - resolve_batch
    - batch = outer

triggers:
  mushroom_draws:
    text: From your next turn on, each mushroom lets you draw when you play its kind of card.
    on: played(card)
    do:
      - for: c in mushrooms where c.placed_in < turn_number
        do:
          - if: c.species.feeds_on(card)
            then: {may: mushroom_draw(c)}

actions:
  new_hand:
    text: Box a hand without a tree, and draw a new one.
    require:
      no_tree:
        that: not any(c.kind == tree for c in me.hand)
        reason: Only a hand without a tree may be changed
    sentence: $me boxes a hand without a tree, and draws a new one.
    do:
      - move me.hand to box
      - draw(hand_size)
  draw:
    text: Draw the deck's top card. A hand holds at most $hand_limit.
    require:
      room: {that: room_in_hand > 0, reason: Your hand is full}
    do: from_deck(me.hand)
  take:
    text: Take a card from the clearing.
    with: {card: clearing}
    require:
      room: {that: room_in_hand > 0, reason: Your hand is full}
    sentence: $me takes $card from the clearing.
    do: move card to me.hand
  play:
    text: >
      Play a tree, or one half of a card on a free side of one of your trees, and pay its cost with
      other cards into the clearing. Any card can go face down, free, as a sapling.
    with:
      card: me.hand
      face: card.faces
      place: places(face)
      payment: face.species.cost of me.hand - list(card)
    remarks:
      payment: "[$(face.species.bonus != none and bears(payment, face.symbol))earns the bonus]"
    sentence: >
      $me [$(place == me.trees)plants $face as tree $(count(me.trees) + 1)][$(place != me.trees)plays $face on $place][,
      paying $payment].
    do:
      - move payment to clearing
      - put(face, place)
      - card.bonus_earned = all(bears(c, face.symbol) for c in payment)
      - batch += list(card)
  place_free(wanted):
    text: Place a card without paying. It gives no effect or bonus, but your mushrooms see it.
    with:
      card: me.hand
      face: card.faces
      place: places(face)
    require:
      right_type: {that: wanted in face.species.tags, reason: It must be of the type $wanted}
    sentence: $me places $face free on $place.
    do:
      - put(face, place)
      - arrive(card)
  resolve:
    text: Choose which of the cards that you played together to resolve next.
    with: {card: batch}
    do: resolve(card)
  effect(played):
    text: Use the effect of the card that you played.
    with: {card: list(played)}
    do: card.species.effect
  bonus(played):
    text: Use the bonus of the card that you played.
    with: {card: list(played)}
    do: card.species.bonus
  mushroom_draw(fed):
    text: Draw a card for this mushroom.
    with: {mushroom: list(fed)}
    do: draw(1)
  stash:
    text: Put any cards from your hand into your cave, and draw as many.
    with: {cards: any of me.hand}
    do:
      - move cards to me.cave
      - draw(count(cards))

scoring:
  species:
    text: Each species scores as its cards say. They count what is in your own forest.
    for: s in sort(distinct(c.species for c in forest(me))) where butterfly not in s.tags
    points: s.group_points + sum(c.species.points for c in forest(me) where c.species == s)
  butterflies:
    text: Butterflies form as many sets as needed. 2, 3, 4 or 5 different ones score 3, 6, 12 or 20.
    points: sum(lookup(butterfly_set(k), 0, 0, 3, 6, 12, 20) for k in 1..tagged(butterfly))
  cave: {points: count(me.cave), text: One point for each card in your cave.}
show_scores: always

rulings:
  bees: A bee on a sapling counts for moss and woodpecker.
  draws: The second draw of a turn is compulsory. An effect's draws are taken whole or declined.
  mole: >
    A mole's batch may hold saplings, and dwellers on trees of the same batch. Its trees turn their
    cards into the clearing as they resolve.
  last_card: A card whose play reveals the third winter stays and scores.
  cards: >
    The rules text has no card list. Ours has the 161 cards of the base game, cross-checked between
    transcriptions of its rulebook and three public implementations. The cards' wording is ours.
  hand_limit: >
    A hand holds at most $hand_limit cards. With room for one you draw one, and with a full hand you
    must play.
  boxed: 30, 20, 10 or 0 cards stay in the box unseen with 2, 3, 4 or 5 players. None is a winter.
  new_hand: A first hand without a tree may be boxed for a new one, once, and is not shown.
  cave: Each player has a cave, which only the bear and the raccoon fill. Its cards lie face down.
  saplings: A sapling turns a card into the clearing, as any tree does.
  seats: The first seat starts. A tie is a shared win.

tables:
  species:
    columns:
      cost: number
      tags: list of tag
      rule: text
      per_slot: {type: number, default: 1}
      effect: steps
      bonus: steps
      feeds_on(card): {type: boolean formula, default: false}
      points: {type: number formula, default: 0}  # for each copy, which is `this`
      group_points: {type: number formula, default: 0}  # once for all copies
    rows:
      beech:
        rule: Draw 1. Scores 5 if you have at least 4 beeches.
        cost: 1
        tags: [tree]
        effect: draw(1)
        points: 5 if with_bees(me, beech) >= 4 else 0
      birch:
        rule: Draw 1. Scores 1.
        cost: 0
        tags: [tree]
        effect: draw(1)
        points: 1
      douglas_fir:
        rule: As a bonus, take another turn. Scores 5.
        cost: 2
        tags: [tree]
        bonus: extra turn
        points: 5
      horse_chestnut:
        rule: Together they score their number squared, up to 49.
        cost: 1
        tags: [tree]
        group_points: lookup(with_bees(me, horse_chestnut), 0, 1, 4, 9, 16, 25, 36, 49)
      linden:
        rule: Scores 3 if nobody has more lindens, otherwise 1.
        cost: 1
        tags: [tree]
        points: 3 if all(with_bees(p, linden) <= with_bees(me, linden) for p in players) else 1
      oak:
        rule: As a bonus, take another turn. Scores 10 if you have all 8 tree species.
        cost: 2
        tags: [tree]
        bonus: extra turn
        points: 10 if species_of(tree) >= 8 else 0
      silver_fir:
        rule: As a bonus, place a pawed animal free. Scores 2 for each card on this tree.
        cost: 2
        tags: [tree]
        bonus: play_free(pawed)
        points: 2 * count(attached(this))
      sycamore:
        rule: Scores 1 for each of your trees.
        cost: 2
        tags: [tree]
        points: count(me.trees)
      sapling:
        rule: Counts as a tree, but has no species and no symbol. Scores nothing.
        cost: 0
        tags: [tree]
      bullfinch:
        rule: Scores 2 for each insect.
        cost: 1
        tags: [bird]
        points: 2 * tagged(insect)
      chaffinch:
        rule: Scores 5 on a beech.
        cost: 1
        tags: [bird]
        points: 5 if host(this).species == beech else 0
      eurasian_jay:
        rule: Take another turn. Scores 3.
        cost: 1
        tags: [bird]
        effect: extra turn
        points: 3
      goshawk:
        rule: Scores 3 for each bird.
        cost: 2
        tags: [bird]
        points: 3 * tagged(bird)
      great_spotted_woodpecker:
        rule: Draw 1. Scores 10 if nobody has more trees.
        cost: 1
        tags: [bird]
        effect: draw(1)
        points: 10 if all(trees_and_bees(p) <= trees_and_bees(me) for p in players) else 0
      tawny_owl:
        rule: Draw 1, and as a bonus 2 more. Scores 5.
        cost: 2
        tags: [bird]
        effect: draw(1)
        bonus: draw(2)
        points: 5
      camberwell_beauty:
        rule: Sets of 2, 3, 4 or 5 different butterflies score 3, 6, 12 or 20.
        cost: 0
        tags: [butterfly, insect]
      large_tortoiseshell:
        rule: Sets of 2, 3, 4 or 5 different butterflies score 3, 6, 12 or 20.
        cost: 0
        tags: [butterfly, insect]
      peacock_butterfly:
        rule: Sets of 2, 3, 4 or 5 different butterflies score 3, 6, 12 or 20.
        cost: 0
        tags: [butterfly, insect]
      purple_emperor:
        rule: Sets of 2, 3, 4 or 5 different butterflies score 3, 6, 12 or 20.
        cost: 0
        tags: [butterfly, insect]
      silver_washed_fritillary:
        rule: Sets of 2, 3, 4 or 5 different butterflies score 3, 6, 12 or 20.
        cost: 0
        tags: [butterfly, insect]
      red_squirrel:
        rule: Scores 5 on an oak.
        cost: 0
        tags: [pawed]
        points: 5 if host(this).species == oak else 0
      blackberries:
        rule: Scores 2 for each plant.
        cost: 0
        tags: [plant]
        points: 2 * tagged(plant)
      moss:
        rule: Scores 10 if you have at least 10 trees.
        cost: 0
        tags: [plant]
        points: 10 if trees_and_bees(me) >= 10 else 0
      tree_ferns:
        rule: Draw 1. Scores 6 for each amphibian.
        cost: 1
        tags: [plant]
        effect: draw(1)
        points: 6 * tagged(amphibian)
      wild_strawberries:
        rule: Scores 10 if you have all 8 tree species.
        cost: 0
        tags: [plant]
        points: 10 if species_of(tree) >= 8 else 0
      chanterelle:
        rule: From your next turn on, draw 1 whenever you play a tree or a sapling.
        cost: 2
        tags: [mushroom]
        feeds_on: tree in card.species.tags
      fly_agaric:
        rule: From your next turn on, draw 1 whenever you play a pawed animal.
        cost: 2
        tags: [mushroom]
        feeds_on: pawed in card.species.tags
      parasol_mushroom:
        rule: From your next turn on, draw 1 whenever you play a card below a tree.
        cost: 2
        tags: [mushroom]
        feeds_on: card.side == bottom
      penny_bun:
        rule: From your next turn on, draw 1 whenever you play a card above a tree.
        cost: 2
        tags: [mushroom]
        feeds_on: card.side == top
      common_toad:
        rule: Two may share a slot, and then each scores 5.
        cost: 0
        tags: [amphibian]
        per_slot: 2
        points: 5 if count(zone(this)) == 2 else 0
      fire_salamander:
        rule: As a bonus, place a pawed animal free. 1, 2 or 3 of them score 5, 15 or 25 together.
        cost: 1
        tags: [amphibian]
        bonus: play_free(pawed)
        group_points: lookup(mine(fire_salamander), 0, 5, 15, 25)
      pond_turtle:
        rule: Draw 1. Scores 5.
        cost: 2
        tags: [amphibian]
        effect: draw(1)
        points: 5
      tree_frog:
        rule: Scores 5 for each gnat.
        cost: 0
        tags: [amphibian]
        points: 5 * mine(gnat)
      fireflies:
        rule: 2, 3 or 4 of them score 10, 15 or 20 together.
        cost: 0
        tags: [insect]
        group_points: lookup(mine(fireflies), 0, 0, 10, 15, 20)
      stag_beetle:
        rule: As a bonus, place a bird free. Scores 1 for each pawed animal.
        cost: 2
        tags: [insect]
        bonus: play_free(bird)
        points: tagged(pawed)
      wood_ant:
        rule: Scores 2 for each card below your trees.
        cost: 1
        tags: [insect]
        points: 2 * count(c in forest(me) where c.side == bottom)
      hedgehog:
        rule: As a bonus, draw 1. Scores 2 for each butterfly.
        cost: 1
        tags: [pawed]
        bonus: draw(1)
        points: 2 * tagged(butterfly)
      mole:
        rule: Play any number of cards, paying for each. Then resolve them in any order.
        cost: 2
        tags: [pawed]
        effect: play_batch
      barbastelle_bat:
        rule: Scores 5 if you have at least 3 species of bat.
        cost: 1
        tags: [bat]
        points: 5 if species_of(bat) >= 3 else 0
      bechsteins_bat:
        rule: Scores 5 if you have at least 3 species of bat.
        cost: 1
        tags: [bat]
        points: 5 if species_of(bat) >= 3 else 0
      brown_long_eared_bat:
        rule: Scores 5 if you have at least 3 species of bat.
        cost: 1
        tags: [bat]
        points: 5 if species_of(bat) >= 3 else 0
      greater_horseshoe_bat:
        rule: Scores 5 if you have at least 3 species of bat.
        cost: 1
        tags: [bat]
        points: 5 if species_of(bat) >= 3 else 0
      gnat:
        rule: Place any number of bats free. Scores 1 for each bat.
        cost: 0
        tags: [insect]
        effect: {may_repeat: place_free(bat)}
        points: tagged(bat)
      violet_carpenter_bee:
        rule: Its tree counts once more for beech, horse chestnut, linden, moss and woodpecker.
        cost: 1
        tags: [insect]
      beech_marten:
        rule: Draw 1. Scores 5 for each of your trees with all four sides in use.
        cost: 1
        tags: [pawed]
        effect: draw(1)
        points: 5 * count(t in me.trees where all(not empty(slot) for slot in t.slots))
      brown_bear:
        rule: Put the whole clearing into your cave. As a bonus, draw 1 and take another turn.
        cost: 3
        tags: [pawed]
        effect: move clearing to me.cave
        bonus: [draw(1), extra turn]
      european_badger:
        rule: As a bonus, place a pawed animal free. Scores 2.
        cost: 1
        tags: [pawed]
        bonus: play_free(pawed)
        points: 2
      european_fat_dormouse:
        rule: Scores 15 with a bat on the other side of its tree.
        cost: 1
        tags: [pawed]
        points: 15 if any(bat in c.species.tags for c in attached(host(this))) else 0
      european_hare:
        rule: Any number may share a slot. Scores 1 for each hare.
        cost: 0
        tags: [pawed]
        per_slot: 99
        points: mine(european_hare)
      lynx:
        rule: Scores 10 if you have a roe deer.
        cost: 1
        tags: [pawed]
        points: 10 if mine(roe_deer) > 0 else 0
      raccoon:
        rule: Put any cards from your hand into your cave, and draw as many.
        cost: 1
        tags: [pawed]
        effect: {choose: stash}
      red_fox:
        rule: Draw 1 for each hare. Scores 2 for each hare.
        cost: 2
        tags: [pawed]
        effect: draw(mine(european_hare))
        points: 2 * mine(european_hare)
      wolf:
        rule: Draw 1 for each deer. As a bonus, take another turn. Scores 5 for each deer.
        cost: 3
        tags: [pawed]
        effect: draw(tagged(deer))
        bonus: extra turn
        points: 5 * tagged(deer)
      fallow_deer:
        rule: As a bonus, draw 2. Scores 3 for each hoofed animal.
        cost: 2
        tags: [hoofed, deer]
        bonus: draw(2)
        points: 3 * tagged(hoofed)
      red_deer:
        rule: As a bonus, place a deer free. Scores 1 for each tree and each plant.
        cost: 2
        tags: [hoofed, deer]
        bonus: play_free(deer)
        points: count(me.trees) + tagged(plant)
      roe_deer:
        rule: As a bonus, draw 1. Scores 3 for each card in your forest that shows its symbol.
        cost: 2
        tags: [hoofed, deer]
        bonus: draw(1)
        points: 3 * count(c in forest(me) where c.symbol == this.symbol)
      squeaker:
        rule: Scores 1.
        cost: 0
        tags: [hoofed]
        points: 1
      wild_boar:
        rule: Scores 10 if you have a squeaker.
        cost: 2
        tags: [hoofed]
        points: 10 if mine(squeaker) > 0 else 0
      winter:
        rule: The third winter ends the game.
        cost: 0
        tags: [season]

examples: forest-shuffle.examples.yaml

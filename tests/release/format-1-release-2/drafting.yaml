# A drafting game to start from. Its cards, with their effects, are the rows of drafting.csv:
# add a row in any spreadsheet program, and the card is in the game. Then:
#   tablerules validate FILE   finds mistakes, in the sheet too
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To try a card at another strength without changing anything:
#   tablerules simulate FILE --sweep card.pumpkin.points=5..8
format: 1
name: Allotments
text: >
  Plant one card and pass the rest on. The best plants are thirsty, so leave room for water. The
  most points win.
players: {min: 2, max: 5, default: 3}

# Numbers that a house rule might change. Try: --set drought=5
options:
  seasons: {default: 2, min: 1, text: Hands that are dealt}
  hand_size: {default: 7, min: 1, text: Cards in a hand}
  drought: {default: 3, min: 0, text: Points lost for each water that you lack}

enums:
  sort: [vegetable, fruit, flower, tool]

cards:
  card:
    from: drafting.csv  # an .xlsx or .ods file works too
    # Each field is a column of the sheet. Other columns, for art or notes, are left out.
    fields:
      name: text
      sort: sort
      points: number
      water: number  # what it gives or, below 0, what it needs
      bonus: {type: number formula, default: 0}  # worked out at the end; `this` is the card
      effect: steps  # run when it is planted; several are parted by semicolons
      text: {type: text, default: ""}
    label: $name
    colour: $sort
    look:
      corners: {points: $points, water: $water}
      type: $sort
      text: $text
      icon: $sort
      back: green
colours: {vegetable: green, fruit: red, flower: yellow, tool: blue}
icons: {vegetable: triangle, fruit: circle, flower: star, tool: square}

# Where cards lie, and who sees them.
zones:
  deck: {holds: card, seen_by: nobody}
  seed_tray: {holds: card, seen_by: everyone, ordered: false}
  compost: {holds: card, seen_by: everyone, look: {layout: pile}}
  hand: {holds: card, seen_by: owner, per: player}
  passed: {holds: card, seen_by: owner, per: player, quiet: true}
  garden: {holds: card, seen_by: everyone, per: player, ordered: false}

variables:
  season: {start: 1}
  basket: {per: player, start: 0, text: The points that effects have brought.}
  newest: {per: player, type: card or none, quiet: true}

# A cell of the sheet can use any function or procedure of this file.
# `me` is the player who is acting, or who is being scored.
functions:
  grown(wanted): count(c in me.garden where c.sort == wanted)
  has_most(wanted):
    all(count(c in p.garden where c.sort == wanted) <= grown(wanted) for p in players)

setup:
  text: Shuffle the deck.
  do: [move card to deck, shuffle deck]

play:
  text: Play $seasons seasons.
  do:
    - for: n in 1..seasons
      do: [season = n, deal, draft]

# Steps with a name.
procedures:
  deal:
    text: Deal $hand_size cards to each player, or as many as the deck has for all.
    sentence: Season $season begins.  # what the log says in place of each card that moves
    do:
      - let each = min(hand_size, count(deck) / count(players))
      - for: p in players
        do: move top(deck, each) to p.hand
  draft:
    text: >
      All plant a card at the same time, and pass the rest on until none is left: to the left in the
      first season, then to the right, and so on.
    do:
      - while: not empty(seat(1).hand)
        do:
          - sealed: plant  # nothing happens or shows until all have chosen
          - for: me in players
            do: me.newest.effect  # runs the steps in the card's row
          # By way of a second zone, or a player would pass on what they have just been given.
          - for: p in players
            do: move p.hand to left(p, 1 if season % 2 == 1 else -1).passed
          - for: p in players
            do: move p.passed to p.hand
  sow(n):
    - move top(deck, min(n, count(deck))) to seed_tray
    - choose seedling from seed_tray  # with nothing to choose, the steps below are left out
    - move seedling to me.garden
    - move seed_tray to compost
    - seedling.effect

# What a player can do: `with` is what they pick.
actions:
  plant:
    text: Put a card from your hand into your garden, and do what it says once all have planted.
    with: {card: me.hand}
    do:
      - move card to me.garden
      - me.newest = card

scoring:
  garden:
    text: The points of your cards, with their bonuses.
    points: sum(c.points + c.bonus for c in me.garden)
  basket: {points: me.basket, text: The points in your basket.}
  thirst:
    text: Add up the water on your cards. You lose $drought for each that is missing.
    points: drought * min(0, sum(c.water for c in me.garden))
show_scores: always

# Figures of your own, which `simulate` reports beside the scores.
measures:
  water: {is: sum(c.water for c in me.garden), text: The water that a garden has to spare.}

examples: drafting.examples.yaml

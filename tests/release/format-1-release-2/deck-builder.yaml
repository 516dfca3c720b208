# A deck builder to start from. Its cards, with their effects, are the rows of deck-builder.csv:
# add a row in any spreadsheet program, and the card is in the game. Then:
#   tablerules validate FILE   finds mistakes, in the sheet too
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To try a card at another price without changing anything:
#   tablerules simulate FILE --sweep card.lighthouse.cost=6..9
format: 1
name: River Traders
text: Start with a few rafts, and buy boats, crew and buildings. The most points win.
players: {min: 2, max: 4, default: 2}

# Numbers that a house rule might change. Try: --set rounds=6
options:
  rounds: {default: 10, min: 1, text: Turns that each player gets}
  hand_size: {default: 4, min: 1, text: Cards in a new hand}
  quay_size: {default: 5, min: 1, text: Cards for sale}

enums:
  trade: [boat, crew, building]

cards:
  card:
    from: deck-builder.csv  # an .xlsx or .ods file works too
    # Each field is a column of the sheet. Other columns, for art or notes, are left out.
    fields:
      name: text
      trade: trade
      cost: number
      coins: number
      points: {type: number formula, default: 0}  # a number, or an expression
      effect: steps  # several are parted by semicolons
      text: text
      in_stock: number
      each_starts_with: number
    copies: in_stock + each_starts_with * count(players)
    label: $name
    colour: $trade
    rule: Costs $cost. $text
    look:  # what is printed where, on screen and on paper
      corners: {cost: $cost}
      type: $trade
      text: $text
      icon: $trade
      back: cyan
icons: {boat: triangle, crew: circle, building: square}  # or a picture, such as art/boat.png
colours: {boat: blue, crew: orange, building: green}

# Where cards lie, and who sees them.
zones:
  stock: {holds: card, seen_by: nobody}
  quay: {holds: card, seen_by: everyone, ordered: false, text: The cards for sale., look: {place: bottom}}
  scrapyard: {holds: card, seen_by: top only}
  deck: {holds: card, seen_by: nobody, per: player}
  hand: {holds: card, seen_by: owner, per: player}
  in_use: {holds: card, seen_by: everyone, per: player}
  discard: {holds: card, seen_by: top only, per: player}

variables:
  round: {start: 1}
  coins: {start: 0, text: What is left to spend in this turn.}

# A cell of the sheet can use any function, procedure or action of this file.
functions:
  owned(p): p.deck + p.hand + p.in_use + p.discard

setup:
  text: Shuffle your starting cards and draw $hand_size. Lay $quay_size cards on the quay.
  do:
    - move card to stock
    - for: me in players
      do:
        - for: c in card where c.each_starts_with > 0
          do:
            - if: c in stock and count(x in me.deck where x.name == c.name) < c.each_starts_with
              then: move c to me.deck
        - shuffle me.deck
        - draw(hand_size)
    - shuffle stock
    - fill_quay

play:
  text: Take turns for $rounds rounds.
  do:
    - turns: clockwise
      until: round > rounds
      do: [use_cards, go_shopping, clear_up]

# Steps with a name. `me` is the player whose turn it is.
procedures:
  use_cards:
    text: Use the effects of any cards in your hand, one after the other.
    do: {may_repeat: use}
  go_shopping:
    text: Lay down your hand, add up its coins, and buy as many cards as you can pay for.
    # What the log says, in place of the cards' comings and goings. An empty part in [] is left out.
    sentence: "[$me lays down $(c for c in me.hand).]"
    do:
      - move me.hand to me.in_use
      - coins += sum(c.coins for c in me.in_use)
      - may_repeat: buy
  clear_up:
    text: Discard what you laid down, and draw $hand_size cards. Coins that are left are lost.
    do:
      - coins = 0
      - move me.in_use to me.discard
      - draw(hand_size)
      - fill_quay
      - if: left(me) == seat(1)
        then: round += 1
  draw(n):
    text: When your deck is empty, shuffle your discards to make a new one.
    do:
      - repeat: n
        do:
          - if: empty(me.deck)
            then: [move me.discard to me.deck, shuffle me.deck]
          - if: not empty(me.deck)
            then: move top(me.deck) to me.hand
  fill_quay:
    - while: count(quay) < quay_size and not empty(stock)
      do: move top(stock) to quay

# What a player can do: `with` is what they pick, `require` says what is allowed.
actions:
  use:
    text: Lay down a card and do what it says.
    with: {card: c in me.hand where c.effect != none}
    do:
      - move card to me.in_use
      - card.effect  # runs the steps in the card's row
  buy:
    text: Pay for a card on the quay, and put it on your discards.
    sentence: $me buys $card for $card.cost.
    with: {card: quay}
    require:
      affordable: {that: card.cost <= coins, reason: You have too few coins}
    do:
      - coins -= card.cost
      - move card to me.discard
  scrap:
    text: When a card allows it, get rid of a card from your hand for good.
    with: {card: me.hand}
    do: move card to scrapyard

scoring:
  cards: {points: sum(c.points for c in owned(me)), text: The points of all the cards that you own.}

strategies:  # try one: tablerules simulate FILE --seats big_ships,learned
  big_ships:
    text: Buy a lighthouse if you can, else the biggest boat, and nothing else.
    prefer: [buy Lighthouse, {move: buy, if: card.trade == boat, highest: card.coins}]
    avoid: [buy]

examples: deck-builder.examples.yaml

# A first game for your cards. Put your own rules in its place, and then:
#   tablerules validate FILE   finds mistakes
#   tablerules test FILE       runs the examples at the end of this file
#   tablerules play FILE       lets you play it
# What was assumed about the sheet:
# <ASSUMED>
format: 1
name: From a sheet
text: Take turns to keep one of the cards that lie open. The highest score wins.
players: {min: 2, max: 4, default: 2}

options:
  market_size: {default: 4, min: 1, text: Cards that lie open}
  cards_each: {default: 8, min: 1, text: Cards that each player keeps}

# <CARDS>

# Where cards lie, and who sees them.
zones:
  deck: {holds: card, seen_by: nobody}
  market: {holds: card, seen_by: everyone, ordered: false}
  kept: {holds: card, seen_by: everyone, per: player}

setup:
  text: Shuffle, and lay $market_size cards open.
  do:
    - move card to deck
    - shuffle deck
    - refill

play:
  text: Play until everyone has $cards_each cards, or none are left.
  do:
    - turns: clockwise
      until: empty(market) or all(count(p.kept) >= cards_each for p in players)
      do:
        - choose: keep
        - refill

procedures:
  refill:
    - while: count(market) < market_size and not empty(deck)
      do: move top(deck) to market

actions:
  keep:
    text: Take a card from the market.
    with: {card: market}
    do: move card to me.kept

scoring:
  cards: <POINTS>

examples:
  the game starts with cards to take:
    expect:
      empty(market): false

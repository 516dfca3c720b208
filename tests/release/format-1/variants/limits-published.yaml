extends: limits
name: Limits, as published

options:
  rounds: {default: 6 + 2 * count(players)}

functions:
  counted: count(c in first(pile, position(card, pile)) where c.colour == card.colour)

actions:
  play_four:
    text: >
      Show four cards of one colour. Play two, draw four, and put the other two on top of the deck.
      Gain $set_bonus.
    do:
      - let four = first(held(colour), 4)
      - show four
      - lay(first(four, 2))
      - draw(4)
      - move top(four, 2) to deck
      - show top(deck, 2)
      - me.points += set_bonus
  challenge:
    text: >
      Name a player who has played this round. Count the colour of their latest card in the pile, up
      to and including that card. You win if the count is above the raised limit. Otherwise they do.

rulings:
  add source: This variant follows reviews of the boxed game where they differ from its summary.
  add rounds: >
    Reviews give only the range of 10 to 18 limit cards. We play 10, 12, 14, 16 or 18 with 2 to 6
    players.

examples: limits-published.examples.yaml

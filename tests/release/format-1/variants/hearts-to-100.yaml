extends: hearts
name: Hearts to 100
text: Avoid taking hearts and the queen of spades, or take them all, over many deals.

variables: {add total: {per: player, start: 0}}

play:
  text: Play deals until someone has 100 points or more.
  do:
    - while: all(p.total < 100 for p in players)
      do: [choose_direction, deal, pass_cards, play_tricks]

procedures:
  choose_direction:
    text: Pass to the left, then to the right, then across, then not at all, and so on.
    # What follows keep, left, across and right, in that order.
    do: passing = lookup(number(passing) - 1, left, right, keep, across)
  play_tricks: {after: {for: p in players, do: p.total += deal_points(p)}}

scoring: {points: me.total}

rulings: {one_deal: remove}

replace examples: hearts-to-100.examples.yaml

extends: forest-shuffle
name: Forest Shuffle, solo against the Ranger
players: {min: 1, max: 1, default: 1}
options:
  boxed: {default: 50}
  add ranger_rate: {default: 3, min: 1, max: 9, text: Points for each card that the Ranger holds}
zones:
  add ranger: {holds: card, seen_by: everyone, look: {layout: pile}}
procedures:
  tidy_clearing:
    after:
      - from_deck(clearing)
      - move max(c in clearing by c.first_species.cost) to ranger
      - from_deck(ranger)
endings:
  add beat_ranger: {if: score(me) > ranger_rate * count(ranger), result: win, tested: at the end}
examples: remove

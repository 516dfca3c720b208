extends: forest-shuffle
name: Forest Shuffle with the cuckoo

tables:
  species:
    rows:
      add cuckoo:
        rule: Take a card from the clearing. Scores 3 for each bird of the player to your left.
        cost: 1
        tags: [bird]
        effect: {may: take}
        points: 3 * count(c in forest(left(me)) where bird in c.species.tags)

cards:
  card:
    columns: [kind, first_species, first_symbol, second_species, second_symbol]
    add list:
      - [top_bottom, cuckoo, beech, tree_frog, birch]
      - [top_bottom, cuckoo, linden, wood_ant, oak]
      - [top_bottom, cuckoo, oak, blackberries, douglas_fir]
      - [top_bottom, cuckoo, silver_fir, pond_turtle, horse_chestnut]

rulings:
  add cuckoo: The cuckoo and its four cards are ours. It may take back its own payment.

examples: forest-shuffle-cuckoo.examples.yaml

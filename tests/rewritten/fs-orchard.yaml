extends: forest-shuffle
name: Forest Shuffle, Orchard
enums:
  add tag: {fruit: Counts for the harvest.}
tables:
  species:
    rows:
      add apple:
        rule: Scores 2 for each fruit card.
        cost: 1
        tags: [tree, fruit]
        points: 2 * tagged(fruit)
      add starling:
        rule: You may place a tree free. Scores 3.
        cost: 1
        tags: [bird, fruit]
        effect: play_free(tag.tree)
        points: 3
cards:
  card:
    add list:
      - {kind: tree, first_species: apple, first_symbol: apple, copies: 8}
      - kind: top_bottom
        first_species: starling
        first_symbol: apple
        second_species: common_toad
        second_symbol: birch
        copies: 4
icons: {add apple: circle}
colours: {add apple: pink}
scoring:
  add harvest: {text: Each fruit card scores 1 more for each of your trees., points: tagged(fruit) * count(me.trees)}
examples: remove

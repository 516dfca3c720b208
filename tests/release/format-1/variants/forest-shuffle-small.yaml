extends: forest-shuffle
name: Forest Shuffle with small hands

options:
  hand_limit: {default: 8}
  clearing_limit: {default: 8}

tables:
  species: {rows: {wolf: {cost: 2}}}

cards:
  card: {without: first_species == lynx or second_species == lynx}

examples: forest-shuffle-small.examples.yaml

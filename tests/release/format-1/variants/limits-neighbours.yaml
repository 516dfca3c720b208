extends: limits
name: Limits among neighbours

procedures:
  settle:
    text: >
      The winner of a challenge gains $reward. The loser loses $penalty and starts next. Between
      neighbours, both count double.
    after:
      - if: winner == left(loser) or loser == left(winner)
        then: [winner.points += reward, loser.points -= penalty]

rulings:
  add neighbours: You have a neighbour on each side, so with 2 or 3 players all challenges double.

examples: limits-neighbours.examples.yaml

extends: forest-shuffle
name: Forest Shuffle in pairs
players: {min: 4, max: 4, default: 4}
teams: 2
actions:
  add gift:
    text: Instead of drawing a card, give one to your partner.
    beside: draw
    with: {card: me.hand}
    require:
      room: count(left(me, 2).hand) < hand_limit
    do: move card to left(me, 2).hand
scoring:
  add partner: {text: Add your partner's points., points: "score(left(me, 2))"}
examples: remove

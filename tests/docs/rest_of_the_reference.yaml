# What the snippets of docs/language.md take for granted. With them, this makes a game.
format: 1
name: Reference
players: 2
enums: {suit: [clubs, diamonds, hearts, spades], tag: [old]}
cards: {mark: {}}
zones:
  trick: {holds: card, seen_by: everyone}
  won: {holds: card, seen_by: nobody, per: player}
  village: {holds: person, seen_by: everyone, per: player}
variables: {led: {start: hearts}}
setup: [move card to deck, shuffle deck]
play:
  for: me in players
  do:
    - draw(hand_size)
    - choose: play
    - move trick to me.won
    - move first(person).faces[1] to me.village
    - announce arrived(top(me.village))
    - top(me.village).role.effect
    - roll die
scoring: {taken: taken(me) + sum(c.role.points for c in me.village)}

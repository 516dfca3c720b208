extends: muecke-mit-tuecke
name: Mücke mit Tücke, with forfeits

procedures:
  settle:
    text: Each wrong or needless reaction costs the top card of your stack, which leaves the game.
    after:
      - for: r in reactions where not r.right and not empty(r.player.stack)
        do:
          - say $r.player pays a forfeit.
          - move top(r.player.stack) to aside

rulings:
  reacting: >
    Every flip is followed by the same chance to react, once, for every player who is not out. A
    reaction that concerns no duel or slap of that player's costs a forfeit.
  slaps: >
    A slap is due after every flip that leaves a hand and a mosquito showing, and replaces a duel. A
    wrong slap costs a forfeit. After tied right slaps, nothing happens.
  add forfeits: >
    Forfeits are paid after any cards are won. A right reaction that is too slow costs nothing, and
    an empty stack pays nothing. A forfeit can put a player out.

examples: muecke-mit-tuecke-forfeits.examples.yaml

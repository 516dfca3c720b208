format: 1
name: Mücke mit Tücke
text: >
  Flip cards in turn, and watch the top ones. On the same value, make the other animal's noise. On
  the same animal, call the other card's value. While a hand shows, slap the largest mosquito.
players: {min: 3, max: 6, default: 4}

options:
  tie_ms: {default: 50, min: 0, max: 500, text: Reactions this many milliseconds apart are a tie}
  limit_ms: {default: 3000, min: 500, max: 20000, text: Milliseconds in which to react}
  outs_to_end:
    default: 1 if count(players) <= 4 else 2
    min: 1
    max: count(players) - 1
    text: The game ends when this many players are out
  stalls_to_end:
    default: 3
    min: 1
    max: 10
    text: The game ends when nobody can flip this many times with no cards won in between

enums:
  noise: [moo, i-ah, oink, baa, ribbit, meow, cock-a-doodle-doo, bzz]
  extra: [hand, with_mosquito]
  size: [small, large]

tables:
  animal:
    columns: {noise: noise}
    rows:
      cow: {noise: moo}
      donkey: {noise: i-ah}
      pig: {noise: oink}
      sheep: {noise: baa}
      frog: {noise: ribbit}
      cat: {noise: meow}
      rooster: {noise: cock-a-doodle-doo}
      mosquito: {noise: bzz}

cards:
  card:
    fields: {animal: animal or none, value: number or none, extra: extra or none}
    computed:
      size: large if animal == mosquito else small if extra == with_mosquito else none
    colour: $animal
    look:
      corners: {value: $value}
      text: $(none if animal == none else animal.noise)
      icon: $extra
      back: yellow
    columns: [animal, value, extra]
    list:
      - {extra: hand, copies: 4}
      - [cow, 1, none]
      - [cow, 3, none]
      - [cow, 6, none]
      - [cow, 8, none]
      - [donkey, 2, none]
      - [donkey, 4, with_mosquito]
      - [donkey, 7, none]
      - [donkey, 8, none]
      - [pig, 1, with_mosquito]
      - [pig, 2, none]
      - [pig, 5, none]
      - [pig, 6, with_mosquito]
      - [pig, 7, none]
      - [sheep, 2, with_mosquito]
      - [sheep, 3, none]
      - [sheep, 4, none]
      - [sheep, 6, none]
      - [frog, 1, none]
      - [frog, 3, with_mosquito]
      - [frog, 4, none]
      - [frog, 5, none]
      - [frog, 8, none]
      - [cat, 2, none]
      - [cat, 5, with_mosquito]
      - [cat, 6, none]
      - [cat, 7, none]
      - [rooster, 1, none]
      - [rooster, 4, none]
      - [rooster, 5, none]
      - [rooster, 7, with_mosquito]
      - [mosquito, 2, none]
      - [mosquito, 3, none]
      - [mosquito, 5, none]
      - [mosquito, 7, none]
      - [mosquito, 8, none]
icons: {hand: ☛, with_mosquito: ✱}
colours: {cow: brown, donkey: grey, pig: pink, sheep: cyan, frog: green, cat: orange, rooster: red,
          mosquito: purple}

zones:
  aside: {holds: card, seen_by: nobody, quiet: true}
  stack: {holds: card, seen_by: nobody, per: player}
  pile: {holds: card, seen_by: top only, per: player}

variables:
  stalls: {start: 0, quiet: true}  # times that nobody could flip, since cards were last won

functions:
  owned(p): p.stack + p.pile
  shown(p): top(p.pile)
  showing: p in players where not empty(p.pile)
  largest_mosquito:
    max(p in showing where shown(p).size != none by shown(p).value then shown(p).size)
  slap_is_due: any(shown(p).extra == hand for p in showing) and largest_mosquito != none
  same_value(a, b): shown(a).value != none and shown(a).value == shown(b).value
  same_animal(a, b): shown(a).animal != none and shown(a).animal == shown(b).animal
  matching(a): p in showing where p != a and (same_value(a, p) or same_animal(a, p))
  rivals(flipper): list() if slap_is_due else matching(flipper)
  opponents(flipper):  # those whom `me` may answer
    rivals(flipper) if me == flipper else list(flipper) if me in rivals(flipper) else list()

setup:
  text: Deal all cards evenly into face-down stacks, and set the surplus aside.
  do:
    - move card to aside
    - shuffle aside
    - for: p in players
      do: move top(aside, count(card) / count(players)) to p.stack

play:
  text: >
    Flip in turn, passing over empty stacks. A player without any card is out. The game ends when
    $outs_to_end or more are out.
  do:
    - turns: clockwise
      until: count(p in players where p.out) >= outs_to_end
      do:
        - if: all(empty(p.stack) for p in players)
          then: reshuffle
        - if: not empty(me.stack)
          then: flip_and_react(me)

procedures:
  reshuffle:
    text: When nobody can flip, everyone shuffles their own pile into a new stack.
    sentence: >
      Nobody can flip[$(stalls + 1 < stalls_to_end), so each pile is shuffled into a new
      stack][$(stalls + 1 >= stalls_to_end) yet again, which ends the game].
    do:
      - stalls += 1
      - if: stalls >= stalls_to_end
        then: end game
      - for: p in showing
        do:
          - move p.pile to p.stack
          - shuffle p.stack
  flip_and_react(flipper):
    text: After every flip, everyone may react once. Only the top card of each pile counts.
    do:
      - choose: flip
      - race: [make_noise(flipper), call_value(flipper), slap]
        tie: tie_ms
        limit: limit_ms
        do: settle(flipper, reactions)
      - for: p in players
        do: p.out = empty(p.stack) and empty(p.pile)
  settle(flipper, reactions):
    - if: slap_is_due
      then: settle_slap(reactions)
    - else if: not empty(matching(flipper))
      then: settle_duel(list(flipper) + matching(flipper), reactions)
  settle_slap(reactions):
    text: The first right slap takes every face-up card.
    do:
      - let quickest = fastest(r in reactions where r.action == slap and r.right)
      - if: count(quickest) == 1
        then: collect(first(quickest).player, showing)
  settle_duel(duellists, reactions):
    text: >
      In a duel, the fastest takes the piles of all duellists. If that answer was wrong, the
      opponent does, or of three or more the second fastest. In a tie, nobody does.
    do:
      - let answers = r in reactions where r.player in duellists and r.action != slap
      - let second = fastest(answers - fastest(answers))
      - if: count(fastest(answers)) == 1
        then:
          - let quickest = first(answers)
          - if: quickest.right
            then: collect(quickest.player, duellists)
          - else if: count(duellists) == 2
            then: collect(first(duellists - list(quickest.player)), duellists)
          - else if: count(second) == 1
            then: collect(first(second).player, duellists)
  collect(winner, losers):
    text: Won piles go under the winner's stack, and the winner flips next.
    do:
      - say $winner wins the cards.
      - for: p in clockwise(winner) where p in losers
        sentence: "[$(p != winner)$p loses a pile of $(count(p.pile)).]"
        do: move reversed(p.pile) to bottom of winner.stack
      - stalls = 0
      - give turn to winner

actions:
  flip:
    text: Turn the top card of your stack onto your pile.
    sentence: $me flips $(top(me.stack)).
    do: move top(me.stack) to me.pile
  make_noise(flipper):
    text: If your card and another have the same value, make the noise of the other's animal.
    with: {noise: noise}
    sentence: $me says $noise.
    keys: m i o b r w c z
    right: any(same_value(me, p) and shown(p).animal.noise == noise for p in opponents(flipper))
  call_value(flipper):
    text: If your card and another show the same animal, call the other's value.
    with: {value: 1..8}
    sentence: $me calls $value.
    keys: 1 2 3 4 5 6 7 8
    right: any(same_animal(me, p) and shown(p).value == value for p in opponents(flipper))
  slap:
    text: While a hand shows, slap the largest mosquito. The value counts first, then the picture.
    with: {target: players}
    sentence: $me slaps the pile of $target.
    keys: a s d f g h
    right: slap_is_due and target == largest_mosquito

scoring:
  cards: {points: count(owned(me)), text: One point for each of your cards.}
tie_breaks:
  mosquitoes:
    text: Then, most cards with a mosquito.
    points: count(c in owned(me) where c.size != none)
show_scores: always

rulings:
  cards: >
    The card list is ours. A mosquito as the animal is large, and one beside an animal is small.
    Hand cards have no value and no animal.
  reacting: >
    Every flip is followed by the same chance to react, once, for every player who is not out. A
    reaction that concerns no duel or slap of that player's does nothing.
  duels: >
    Only the card just flipped opens a duel, with every top card that it matches. A match left over
    from a tie is not fought again. The flipper may answer any one opponent, and each opponent
    answers the flipper.
  wrong_answers: >
    If the fastest of two is wrong, the other wins even without reacting. Of three or more, the
    second fastest who reacted wins, right or not. Without a single such player, nobody does.
  slaps: >
    A slap is due after every flip that leaves a hand and a mosquito showing, and replaces a duel. A
    wrong slap costs only the chance. After tied right slaps, nothing happens.
  ties: Reactions within $tie_ms ms of the fastest are a tie. In a duel that holds, right or wrong.
  next_flip: >
    The winner of cards flips next. Otherwise, and after a reshuffle, the seat after the flipper
    does.
  won_piles: >
    Won piles go under the stack unshuffled, clockwise from the winner's own, oldest card first.
  reshuffling: >
    The text says that each player may shuffle their pile when nobody can flip. Here all must, as
    the game could not go on otherwise.
  stalling: The game also ends when nobody can flip $stalls_to_end times with no cards won between.
  seats: With 3 players the game ends as with 4. The first seat deals. A full tie is a shared win.

examples: muecke-mit-tuecke.examples.yaml

# A duel of two factions to start from. Its cards, with their effects, are the rows of duel.csv:
# add a row in any spreadsheet program, and the card is in its faction's deck. Then:
#   tablerules validate FILE   finds mistakes, in the sheet too
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To see whether the factions are even, look at `sky_wins` in:
#   tablerules simulate FILE --seats learned,learned
format: 1
name: Kites and Krakens
text: The Sky and the Deep fight over a lighthouse. Bring your rival down to 0 life.
players: 2

# Numbers that a house rule might change. Try: --set start_life=20
options:
  start_life: {default: 12, min: 1, text: Life at the start}
  most_energy: {default: 6, min: 1, text: The most energy that a turn brings}
  catch_up: {default: 4, min: 0, text: Extra life for the second player}

enums:
  faction: [sky, deep]
  type: [creature, spell, response, token]
  aim: [friend, enemy, anyone]  # whom a card's effect may be aimed at
  # A keyword's text is printed on each card that has it, and in the rulebook's glossary.
  keyword:
    swift: It can attack in the turn in which it arrives.
    guard: Attackers must go for it first.

cards:
  card:
    from: duel.csv  # an .xlsx or .ods file works too
    # Each field is a column of the sheet. Other columns, for art or notes, are left out.
    fields:
      name: text
      faction: faction
      type: type
      cost: number
      attack: number or none
      health: number or none
      keywords: {type: list of keyword, default: []}
      aim: aim or none
      text: {type: text, default: ""}
      effect(target): steps  # when it is played; several are parted by semicolons
      on_death: steps
      aura(other): {type: number formula, default: 0}  # the attack that it gives another creature
      playable: {type: boolean formula, default: true}
    # A card with 0 copies is in no deck. It comes into play only by `create`.
    spares: 6
    # On the board, `c.attack` and `c.health` read these. A field's name alone is its printed value.
    live:
      attack: {in: board, is: attack + this.boost + sum(c.aura(this) for c in me.board where c != this)}
      health: {in: board, is: health + this.boost - this.wounds}
    label: $name
    colour: $faction
    rule: $text
    look:  # what is printed where, on screen and on paper
      corners: {cost: $cost, attack: $attack, health: $health}
      type: $type
colours: {sky: cyan, deep: purple}

# Where cards lie, and who sees them.
zones:
  deck: {holds: card, seen_by: nobody, per: player}
  hand: {holds: card, seen_by: owner, per: player}
  board: {holds: card, seen_by: everyone, per: player, ordered: false, capacity: 5}
  discard: {holds: card, seen_by: everyone, per: player, look: {layout: pile}}
  stack: {holds: card, seen_by: everyone, text: Cards that wait for an answer.}

# `until` says when a variable goes back to its start by itself.
variables:
  side: {per: player, start: sky}
  life: {per: player, start: start_life}
  income: {per: player, start: 0, quiet: true}
  energy: {per: player, start: 0, text: What you do not spend can pay for responses in your rival's turn.}
  boost: {per: card, start: 0, until: [turn_ended, leaves board], quiet: true}
  wounds: {per: card, start: 0, until: [turn_ended, leaves board], quiet: true, text: Damage on a creature.}
  tired: {per: card, start: false, until: [own turn_started, leaves board]}

# A cell of the sheet can use any function, procedure or action of this file.
functions:
  rival: left(me)
  guards: c in rival.board where guard in c.keywords
  # One choice can offer creatures and players side by side.
  targets(c): me.board if c.aim == friend else rival.board if c.aim == enemy else rival.board + list(rival)
  gone(t): t is a card and t not in me.board + rival.board

setup:
  text: Toss for the factions. Shuffle your deck and draw 3 cards. The second player draws 5, and gains $catch_up life.
  do:
    - pick first_side from faction
    - for: me in players
      do:
        - me.side = first_side if me == seat(1) else first(faction - list(first_side))
        - move (c in card where c.faction == me.side) to me.deck
        - shuffle me.deck
        - draw(3)
        - if: me == seat(2)
          then: [draw(2), me.life += catch_up]

play:
  text: >
    Take turns. You get 1 energy in your first turn, 2 in your second, and so on up to $most_energy.
    Draw a card. Then play cards and attack, in any order. Damage on creatures heals when the turn ends.
  do:
    - turns: clockwise
      do:
        - me.income = min(me.income + 1, most_energy)
        - me.energy = me.income
        - draw(1)
        - may_repeat: [play, attack]

# Steps with a name. `me` is the player whose turn or action it is.
procedures:
  draw(n):
    text: For each card that you cannot draw, you lose 2 life.
    do:
      - repeat: n
        do:
          - if: empty(me.deck)
            then: hit(me, 2)
            else: move top(me.deck) to me.hand
  # An answer is cast in the same way, so it can be answered too, and the latest card acts first.
  cast(c, target):
    text: >
      Your rival may answer a card with a response, which you may answer in turn. The latest card
      acts first. A card whose target has left the board does nothing.
    do:
      - me.energy -= c.cost
      - move c to stack
      - wait_for_answer
      - if: c in stack
        then:
          - move c to (me.board if c.type == creature else me.discard)
          - if: not gone(target)
            then: c.effect(target)
          - bury
  wait_for_answer:
    # The rival is asked with or without a response in hand, so that being asked gives nothing away.
    - if: rival.energy > 0 and not empty(rival.hand)
      then: {may: answer, who: rival}
  summon(name):  # A sheet's cell passes a card's name without quotes: summon(Scrap_Kite)
    - if: count(me.board) < 5
      then: create name in me.board
  hit(t, n):
    - if: t is a player
      then: t.life -= n
      else: t.wounds += n
    - if: any(p.life <= 0 for p in players)
      then: end game
  bury:
    text: A creature dies when its damage reaches its health.
    do:
      - for: me in clockwise(me)
        do:
          - for: c in me.board where c.health <= 0
            do:
              - if: c.type == token
                then: destroy c
                else: move c to me.discard
              - c.on_death

triggers:
  arrival:
    text: A creature arrives tired. It is ready when your next turn starts.
    on: c enters board
    do: c.tired = swift not in c.keywords

# What a player can do: `with` is what they pick, `require` says what is allowed.
actions:
  play:
    text: Pay a card's cost in energy, and play it.
    sentence: "$me plays $card[ on $target]."  # for the log. An empty part in [] is left out.
    with:
      card: me.hand
      target: {from: targets(card), if: card.aim != none}  # left out for a card with no aim
    require:
      affordable: {that: card.cost <= me.energy, reason: You have too little energy}
      room: {if: card.type == creature, that: count(me.board) < 5, reason: Your side is full}
      timely: {that: card.playable, reason: There is nothing for it to answer}
    do: cast(card, target)
  answer:
    text: When your rival plays a card or attacks, you may play a response first.
    sentence: "$me answers with $card[ on $target]."
    with:
      card: c in me.hand where c.type == response and c.cost <= me.energy and c.playable
      target: {from: targets(card), if: card.aim != none}
    do: cast(card, target)
  attack:
    text: A ready creature attacks your rival or one of their creatures, which strikes back.
    sentence: $me attacks $target with $attacker.
    with:
      attacker: c in me.board where not c.tired and c.attack > 0
      target: rival.board + list(rival)
    require:
      guard_first: {if: any(guards), that: target in guards, reason: A guard is in the way}
    do:
      - attacker.tired = true
      - wait_for_answer
      - if: not gone(attacker) and not gone(target)
        then:
          - if: target is a card
            then: hit(attacker, target.attack)
          - hit(target, attacker.attack)
          - bury

endings:
  beaten: {if: me.life <= 0, result: lose, text: A player with no life left has lost.}

measures:  # your own figures in the reports of `simulate` and `playtest`
  sky_wins: any(p.side == sky and p.life > 0 for p in players)

examples: duel.examples.yaml

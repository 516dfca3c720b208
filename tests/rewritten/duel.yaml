format: 1
name: Thorn and Cinder
text: The Wild and the Forge fight a duel. Bring the enemy hero to 0 life.
players: 2
options:
  start_life: {default: 20, min: 5, max: 40, text: Life at the start}
  board_limit: {default: 6, min: 3, max: 8, text: Creatures on each side}
  second_cards: {default: 1, min: 0, max: 4, text: Extra cards for the second player}
enums:
  faction: [wild, forge]
  type: [creature, spell, response, token]
  tribe: [beast, plant, machine, folk]
  keyword:
    haste: It can attack at once.
    guard: It must be attacked first.
    venom: A creature that it damages dies.
    drain: You gain as much life as it deals damage.
    shield: The first damage that it would take is prevented.
cards:
  card:
    from: duel.csv
    fields:
      name: text
      faction: faction
      type: type
      cost: number
      attack: {type: number, default: 0}
      health: {type: number, default: 0}
      tribe: tribe or none
      keywords: {type: list of keyword, default: []}
      targets: {type: list of card or player or none formula, default: none}
      text: {type: text, default: ""}
      on_play(target): steps
      on_death: steps
      aura(other): {type: number formula, default: 0}
    live:
      attack: {in: board, is: attack + this.boost_attack + sum(a.aura(this) for a in me.board)}
      health: health + this.boost_health - this.damage
    label: $name
    colour: $faction
    rule: $text
    look:
      corners: {cost: $cost, attack: $attack, health: $health}
      type: $type $tribe
colours: {wild: green, forge: orange}
zones:
  deck: {holds: card, seen_by: nobody, per: player}
  hand: {holds: card, seen_by: owner, per: player}
  board: {holds: card, seen_by: everyone, per: player, ordered: false}
  grave: {holds: card, seen_by: everyone, per: player, look: {layout: pile}}
  stack: {holds: card, seen_by: everyone}
variables:
  side: {per: player, start: wild}
  life: {per: player, start: start_life}
  crystals: {per: player, start: 0}
  mana: {per: player, start: 0}
  fatigue: {per: player, start: 0}
  damage: {per: card, start: 0, until: leaves board}
  boost_attack: {per: card, start: 0, until: turn_ended}
  boost_health: {per: card, start: 0, until: turn_ended}
  tired: {per: card, start: false, until: own turn_started}
  dented: {per: card, start: false}
  cancelled: {start: false, quiet: true}
functions:
  rival: left(me)
  guards: c in rival.board where guard in c.keywords
  shielded(c): shield in c.keywords and not c.dented
setup:
  text: Toss for factions. Shuffle your deck and draw 4. The second player draws $second_cards more.
  do:
    - pick f from faction
    - for: me in players
      do:
        - me.side = f if me == seat(1) else first(faction - list(f))
        - move (c in card where c.faction == me.side) to me.deck
        - shuffle me.deck
        - draw(4 if me == seat(1) else 4 + second_cards)
play:
  text: Take turns. Gain a crystal (up to 8), refill your mana, draw, then play cards and attack in any order.
  do:
    turns: clockwise
    do:
      - me.crystals = min(8, me.crystals + 1)
      - me.mana = me.crystals
      - draw(1)
      - may_repeat: [cast, attack]
      - {for: c in me.board, do: "c.damage = max(0, c.damage - c.boost_health)"}
procedures:
  draw(n):
    repeat: n
    do:
      if: empty(me.deck)
      then: [me.fatigue += 1, me.life -= me.fatigue]
      else: move top(me.deck) to me.hand
  summon(name): {if: count(me.board) < board_limit, then: create name in me.board}
  hit(t, n):
    - {if: t is a player, then: t.life -= n}
    - {else if: n > 0 and shielded(t), then: t.dented = true, else: t.damage += n}
  strike(a, t):
    - if: t is a card and venom in a.keywords and a.attack > 0 and not shielded(t)
      then: t.damage += t.health
    - {if: drain in a.keywords, then: owner(zone(a)).life += a.attack}
    - hit(t, a.attack)
  die(c): [{if: c.type == token, then: destroy c, else: move c to me.grave}, c.on_death]
  bury:
    - while: any(c.health <= 0 for p in players for c in p.board)
      do: {for: me in players, do: {for: c in me.board where c.health <= 0, do: die(c)}}
    - {if: any(p.life <= 0 for p in players), then: end game}
  window(name): [cancelled = false, {may: respond(name), who: rival}]
triggers:
  arrival: {on: c enters board, do: c.tired = haste not in c.keywords}
actions:
  cast:
    text: Pay a card's cost and play it.
    with:
      card: c in me.hand where c.type != response
      target: {from: card.targets, if: card.targets != none}
    require:
      mana: {that: card.cost <= me.mana, reason: Not enough mana}
      room: {if: card.type == creature, that: count(me.board) < board_limit, reason: No room}
    do:
      - me.mana -= card.cost
      - move card to stack
      - window(Short_Circuit)
      - move card to (me.board if card.type == creature and not cancelled else me.grave)
      - {if: not cancelled, then: card.on_play(target)}
      - bury
  respond(name):
    text: Play a response in the rival's turn, with mana that you left unspent.
    with: {card: c in me.hand where c is a name and c.cost <= me.mana}
    do: [me.mana -= card.cost, move card to me.grave, card.on_play(none)]
  attack:
    text: A ready creature attacks the enemy or a creature, which strikes back. Guards come first.
    with:
      attacker: c in me.board where not c.tired and c.attack > 0
      defender: guards if any(guards) else rival.board + list(rival)
    do:
      - attacker.tired = true
      - window(Entangle)
      - {if: not cancelled, then: "strike(attacker, defender)"}
      - {if: not cancelled and defender is a card, then: "strike(defender, attacker)"}
      - bury
endings:
  slain: {if: me.life <= 0, result: lose, text: A hero at 0 life loses.}
measures:
  wild_wins: any(p.side == wild and p.life > 0 and left(p).life <= 0 for p in players)
  fatigue_seen: any(p.fatigue > 0 for p in players)

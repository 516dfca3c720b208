extends: equals.yaml
name: Clans
text: Each player has a clan, a totem and a pack, all by chance. None is better unless a bonus says so.
options:
  add clan_bonus: {default: 0, text: Points for the heron}
  add totem_bonus: {default: 0, text: Points for totem 2}
  add pack_bonus: {default: 0, text: Points for the moor's pack}
enums:
  add clan: [otter, heron, lynx, boar]
  add land: [coast, moor, fell, fen, anywhere]
cards:
  add totem: {one_per: {number: 1..4}, label: totem $number}
  add gear: {one_per: {land: land, size: 1..4}}
zones:
  add totems: {holds: totem, seen_by: nobody}
  add shrine: {holds: totem, seen_by: owner, per: player}
  add pack: {holds: gear, seen_by: nobody, per: player}
variables:
  add kin: {per: player, start: otter}
setup:
  after:
    - move totem to totems
    - shuffle totems
    - let clans = clan
    - let lands = land - list(anywhere)
    - for: p in players
      do:
        - pick own from clans
        - clans -= list(own)
        - p.kin = own
        - move top(totems) to p.shrine
        - pick home from lands
        - lands -= list(home)
        - move (g in gear where g.land == home or (g.land == anywhere and g.size == number(p))) to p.pack
scoring:
  add clan: clan_bonus if me.kin == heron else 0
  add totem: totem_bonus if top(me.shrine).number == 2 else 0
  add pack: pack_bonus if any(g.land == moor for g in me.pack) else 0

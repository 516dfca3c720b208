format: 1
name: Bolts
players: 2
cards:
  card:
    fields: {name: text, aimed: boolean, health: {type: number, default: 0}, on_play(target): steps}
    list:
      - {name: Hare, aimed: false, health: 1, on_play: move this to me.board, copies: 5}
      - {name: Bear, aimed: false, health: 3, on_play: move this to me.board, copies: 5}
      - {name: Bolt, aimed: true, on_play: "hit(target, 2)", copies: 14}
    label: $name
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  board: {holds: card, seen_by: everyone, per: player, ordered: false}
  grave: {holds: card, seen_by: everyone}
variables:
  life: {per: player, start: 8}
  damage: {per: card, start: 0}
  last: {type: card or player or none}
functions:
  dead(c): c.damage >= c.health
procedures:
  hit(t, n):
    - if: t is a player
      then: t.life -= n
      else:
        - t.damage += n
        - if: dead(t)
          then: move t to grave
setup: [move card to deck, shuffle deck, {for: p in players, do: "move top(deck, 3) to p.hand"}]
play:
  turns: clockwise
  until: empty(deck)
  do:
    - move top(deck) to me.hand
    - choose: cast
    - left(me).life -= count(me.board) / 2
actions:
  cast:
    with:
      card: me.hand
      target: {from: me.board + left(me).board + players, if: card.aimed}
    do: [move card to grave, last = target, card.on_play(target)]
endings:
  slain: {if: me.life <= 0, result: lose}
scoring: {life: me.life}
strategies:
  face:
    prefer: [{move: cast, if: target == left(me)}, {move: cast, if: card.aimed}]
    otherwise: random
  clear:
    prefer: [{move: cast, if: target is a card and target in left(me).board, lowest: target.health}]
    otherwise: random

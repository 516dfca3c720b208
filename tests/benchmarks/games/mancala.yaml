format: 1
name: Mancala (Kalah)
text: Sow seeds round the board, and gather more of them than the other player.
players: 2

cards:
  seed: {copies: 48}

zones:
  pit: {holds: seed, seen_by: everyone, per: player, one_per: 1..6}
  store: {holds: seed, seen_by: everyone, per: player}
  hand: {holds: seed, seen_by: everyone, quiet: true}

functions:
  circuit:
    text: The way of sowing is your pits, your store, and then the other player's pits.
    is: me.pit + list(me.store) + left(me).pit
  opposite(hole): left(me).pit[7 - key(hole)]

setup:
  - move seed to hand
  - for: hole in seat(1).pit + seat(2).pit
    do: move top(hand, 4) to hole

play:
  text: Take turns until one player's pits are all empty.
  do:
    - turns: clockwise
      until: any(all(empty(hole) for hole in p.pit) for p in players)
      do: {choose: sow}

actions:
  sow:
    text: >
      Empty one of your pits, and sow its seeds one by one. If the last lands in your store, go again.
      If it lands in an empty pit of yours with seeds opposite, store it and those seeds.
    with: {start: hole in me.pit where not empty(hole)}
    do:
      - let last = circuit[(key(start) + count(start) - 1) % 13 + 1]
      - move start to hand
      - for: n in 1..count(hand)
        do: move top(hand) to circuit[(key(start) + n - 1) % 13 + 1]
      - if: last == me.store
        then: extra turn
      - else if: last in me.pit and count(last) == 1 and not empty(opposite(last))
        then:
          - move last to me.store
          - move opposite(last) to me.store

scoring:
  stored: count(me.store)
  left_over: sum(count(hole) for hole in me.pit)

format: 1
name: Der Maulwurf und sein Versteck-Spiel
text: >
  The mole's friends hide in sixteen hills. Remember who is where, and find the friend in the
  picture. Most pictures wins.
players: {min: 2, max: 6, default: 2}

enums:
  friend: [mouse, hare, hedgehog, frog, owl, snail, beetle, duck,
           squirrel, bee, fox, badger, stork, cricket, deer, robin]
  marking: [turn, swap]

cards:
  picture:
    one_per: {friend: friend}
    look: {text: Find the $friend., back: green}
  mole:
    one_per: {friend: friend}
    computed:
      marking: turn if friend == mouse else swap if friend == hare else none
    label: $friend $('(turn)' if marking == turn else '(swap)' if marking == swap else '')
    colour: $marking
    look:
      shape: tile
      icon: $marking
      text: $('You may turn the box.' if marking == turn else '')
        $('You may swap two hills.' if marking == swap else '')
      back: brown
icons: {turn: ↻, swap: ⇄}
colours: {turn: yellow, swap: cyan}

zones:
  sought: {holds: picture, seen_by: everyone, capacity: 1}
  stack: {holds: picture, seen_by: nobody}
  hills: {holds: mole, seen_by: nobody, columns: 4, look: {colour: green}}
  found: {holds: picture, seen_by: everyone, per: player}

setup:
  text: Hide the mole cards in the hills, and shuffle the pictures into a face-down stack.
  do:
    - move picture to stack
    - shuffle stack
    - move mole to hills
    - shuffle hills

play:
  text: Take turns until every picture has been found.
  do:
    - turns: clockwise
      until: all_found
      do: seek

functions:
  all_found: empty(stack) and empty(sought)

procedures:
  seek:
    text: If no picture lies face up, turn up the next. Then search one hill.
    do:
      - if: empty(sought)
        sentence: The next picture shows the $(top(stack)).
        then: move top(stack) to sought
      - choose: search
  use_marking(card):
    text: >
      The mouse lets you turn the box, and the hare lets you swap two hills, whether or not they
      matched.
    do:
      - if: card.marking == turn
        then: {may: turn_box}
      - if: card.marking == swap
        then: {may: swap_hills}

actions:
  search:
    text: >
      Show one mole card to all and put it back. If it matches, keep the picture and go again.
      Otherwise the picture stays for the next player.
    with: {hill: hills}
    sentence: >
      $me looks in hill $(position(hill, hills))[ and finds $hill].
      [$(any(p.friend == hill.friend for p in sought))That wins the picture.]
    do:
      - show hill
      - for: match in sought where match.friend == hill.friend
        do:
          - move match to me.found
          - extra turn
      - if: not all_found
        then: use_marking(hill)
  turn_box:
    text: Give the box a half turn.
    sentence: $me gives the box a half turn.
    do: reverse hills
  swap_hills:
    text: Swap two mole cards without looking at them.
    with: {pair: 2 of hills}
    sentence: $me swaps hills $(position(pair[1], hills)) and $(position(pair[2], hills)).
    do: swap pair[1] with pair[2]

scoring:
  pictures: {points: count(me.found), text: One point for each picture.}
show_scores: always

rulings:
  friends: >
    Pictures and mole cards show the same 16 friends, one to one. The two marked cards show a friend
    like any other. The friends' names are ours.
  markings: >
    A marking works on a hit and on a miss: take the picture, use the marking, then turn up the
    next. None follows the last picture. Everyone sees the turn, or which hills are swapped, but no
    faces.
  grid: The hills form a 4×4 grid, so a half turn swaps the first with the last, and so on.
  seats: 2 to 6 can play, and the first seat is the youngest. A tie is a shared win.

examples: maulwurf.examples.yaml

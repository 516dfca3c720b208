# A small game to start from. Change something, and then:
#   tablerules validate FILE   finds mistakes
#   tablerules test FILE       runs the examples at the end of this file
#   tablerules play FILE       lets you play it
format: 1
name: High card
text: Everyone plays a card, and the highest takes them all. Most cards wins.
players: {min: 2, max: 4, default: 2}

# Numbers that a house rule might change. Try: --set hand_size=3
options:
  hand_size: {default: 5, min: 1, max: 8, text: Cards dealt to each player}

# Lists of words, from lowest to highest.
enums:
  colour: [blue, green, yellow, red]

cards:
  card:
    one_per: {colour: colour, value: 1..8}  # one card for each combination
    colour: $colour  # how it is drawn on screen

# Where cards lie, and who sees them.
zones:
  deck: {holds: card, seen_by: nobody}
  middle: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
  won: {holds: card, seen_by: nobody, per: player}

# Whatever else the game keeps track of.
variables:
  leader: {start: seat(1)}

# Every `text` goes on the sheet that `tablerules rules FILE` prints.
setup:
  text: Shuffle, and deal $hand_size cards to each player.
  do:
    - move card to deck
    - shuffle deck
    - for: p in players
      do: move top(deck, hand_size) to p.hand

# The game ends when these steps run out.
play:
  text: Play rounds until the hands are empty.
  do:
    - while: not empty(leader.hand)
      do: play_round

# Steps with a name. `me` is the player whose turn it is.
procedures:
  play_round:
    text: >
      From the leader on, everyone plays one card. The highest value takes them all and leads next.
      Among equal values, the highest colour wins.
    do:
      - turns: clockwise
        from: leader
        until: count(middle) == count(players)
        do:
          - choose: play
      - let best = max(c in middle by c.value then c.colour)
      - leader = left(leader, position(best, middle) - 1)
      - move middle to leader.won

# What a player can do: `with` is what they pick, `require` says what is allowed.
actions:
  play:
    text: Play a card into the middle. Follow the first card's colour if you can.
    with: {card: me.hand}
    require:
      follow_colour:
        if: not empty(middle) and any(c.colour == first(middle).colour for c in me.hand)
        that: card.colour == first(middle).colour
        reason: You must follow the first card's colour
    do: move card to middle

scoring:
  cards: {points: count(me.won), text: One point for each card that you took.}

# Tests of the rules: a position, some moves, and what should come of them.
examples:
  the highest value takes the cards:
    players: 2
    position:
      zones:
        hand: [[red 3, blue 1], [red 7, green 8]]
    moves:
      - play red 3
      - refused: play green 8
        because: must follow
      - play red 7
    expect:
      scores: [0, 2]
      to_move: [seat 2]

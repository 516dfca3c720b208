format: 1
name: Limits
text: >
  Each colour may be played only so often, and everyone secretly raises one limit. Count the pile,
  bluff, and challenge whoever went too far. Most points wins.
players: {min: 2, max: 6, default: 4}

options:
  rounds: {default: 24, min: 1, max: 24, text: How many limit cards are played}
  hand_size: {default: 5, min: 1, max: 10, text: Cards dealt to each player}
  reward: {default: 1, min: 0, max: 10, text: Points for winning a challenge}
  penalty: {default: 2, min: 0, max: 10, text: Points off for losing a challenge}
  set_bonus: {default: 1, min: 0, max: 10, text: Points for playing four of a colour}

enums:
  colour: [blue, red, green, yellow, purple]

cards:
  colour_card:
    one_per: {colour: colour}
    copies: 12
    colour: $colour
    look: {icon: $colour}
  limit_card:
    fields:
      limit: number or none per colour
    columns: [blue, red, green, yellow, purple]
    list:
      - [0, 3, 5, 7, none]
      - [none, 0, 3, 5, 7]
      - [7, none, 0, 3, 5]
      - [5, 7, none, 0, 3]
      - [3, 5, 7, none, 0]
      - [1, 2, 4, 6, 9]
      - [9, 1, 2, 4, 6]
      - [6, 9, 1, 2, 4]
      - [4, 6, 9, 1, 2]
      - [2, 4, 6, 9, 1]
      - [1, 1, 3, 8, none]
      - [none, 1, 1, 3, 8]
      - [8, none, 1, 1, 3]
      - [3, 8, none, 1, 1]
      - [1, 3, 8, none, 1]
      - [2, 2, 3, 4, 5]
      - [5, 2, 2, 3, 4]
      - [4, 5, 2, 2, 3]
      - [3, 4, 5, 2, 2]
      - [2, 3, 4, 5, 2]
      - [2, 2, 2, 2, 2]
      - [3, 3, 3, 3, 3]
      - [4, 4, 4, 4, 4]
      - [0, 0, 6, 6, none]
    rule: How many cards of each colour the pile may hold. "none" is no limit.
    look: {title: Limits, back: grey}
icons: {blue: circle, red: square, green: triangle, yellow: star, purple: diamond}

zones:
  limits: {holds: limit_card, seen_by: top only}
  pile: {holds: colour_card, seen_by: top only}
  deck: {holds: colour_card, seen_by: nobody}
  limit_deck: {holds: limit_card, seen_by: nobody}
  box: {holds: limit_card, seen_by: nobody, quiet: true}
  hand: {holds: colour_card, seen_by: owner, per: player}
  secret: {holds: colour_card, seen_by: owner, per: player, capacity: 1}

variables:
  points: {per: player, start: 0}
  latest: {per: player, type: colour_card or none, quiet: true}  # played in this round
  starter: {start: seat(1), quiet: true}
  challenged: {start: false, quiet: true}

functions:
  can_act: not empty(me.hand) or any(p in players where p != me and p.latest != none)
  held(wanted): c in me.hand where c.colour == wanted
  counted(card): count(c in pile where c.colour == card.colour)
  printed_limit(card): top(limits).limit[card.colour]
  raised(card): count(c for p in players for c in p.secret where c.colour == card.colour)
  over_limit(card): printed_limit(card) != none
    and counted(card) > printed_limit(card) + raised(card)

setup:
  text: Deal $hand_size colour cards to each player, and set out $rounds limit cards face down.
  do:
    - move colour_card to deck
    - shuffle deck
    - for: p in players
      do: move top(deck, hand_size) to p.hand
    - move limit_card to box
    - shuffle box
    - move top(box, rounds) to limit_deck

play:
  text: Play one round for each limit card.
  do:
    - while: not empty(limit_deck)
      do: [open_round, take_turns, clear_up]

procedures:
  open_round:
    text: Turn up a limit card. Everyone lays a card face down at the same time.
    sentence: >
      Round $(count(limits) + 1) of $rounds has the limits $(top(limit_deck).limit).
    do:
      - move top(limit_deck) to limits
      - sealed: raise_limit
        who: p in players where not empty(p.hand)
  take_turns:
    text: >
      In turn, play or challenge, until someone challenges. Only the pile's top card can be seen.
      With an empty hand, draw one card first.
    do:
      - challenged = false
      - turns: clockwise
        from: starter
        until: challenged
        do:
          - if: empty(me.hand)
            then: draw(1)
          - if: can_act
            then:
              choose: [play_one, play_four, challenge]
  clear_up:
    text: The pile is turned over and goes under the deck unshuffled. Face-down cards go back.
    sentence: The pile of $(count(pile)) goes under the deck, and the face-down cards go back.
    do:
      - move reversed(pile) to bottom of deck
      - for: p in players
        do:
          - move p.secret to p.hand
          - p.latest = none
  draw(n): move top(deck, min(n, count(deck))) to me.hand
  lay(cards):
    - move cards to pile
    - me.latest = top(pile)
  settle(winner, loser):
    text: The winner of a challenge gains $reward. The loser loses $penalty and starts next.
    do:
      - winner.points += reward
      - loser.points -= penalty
      - starter = loser
      - challenged = true

actions:
  raise_limit:
    text: Lay a card face down. It raises the limit of its colour by one.
    with: {card: me.hand}
    sentence: $me lays $card face down.
    do: move card to me.secret
  play_one:
    text: Play a card onto the pile, then draw one.
    with: {card: me.hand}
    sentence: $me plays $card[ and draws $(top(deck))].
    do:
      - lay(card)
      - draw(1)
  play_four:
    text: Draw two, then show four cards of one colour, play them, and gain $set_bonus.
    with: {colour: colour}
    require:
      four_alike:
        that: count(held(colour)) >= 4
        reason: You need four $colour cards in your hand
    sentence: $me plays four $colour cards[ and draws $(top(deck, 2))].
    do:
      - let four = first(held(colour), 4)
      - draw(2)
      - show four
      - lay(four)
      - me.points += set_bonus
  challenge:
    text: >
      Name a player who has played this round. You win if the pile holds more cards in the colour of
      their latest card than its raised limit. Otherwise they do: a count at the limit is safe.
    with: {other: players}
    require:
      not_yourself: {that: other != me, reason: You cannot challenge yourself}
      has_played: {that: other.latest != none, reason: They have not played this round}
    sentence: $me challenges $other and $('wins' if over_limit(other.latest) else 'loses').
    do:
      - let card = other.latest
      - show pile
      - show c for p in players for c in p.secret
      - if: printed_limit(card) == none
        then: say $other last played $card.colour, which has no limit.
        else: say $other last played $card.colour. The count is $(counted(card)), and the limit is
          $(printed_limit(card)), raised by $(raised(card)).
      - if: over_limit(card)
        then: settle(me, other)
        else: settle(other, me)

scoring:
  points: {points: me.points, text: The points from challenges and from sets of four.}
show_scores: always

rulings:
  cards: There are 12 cards of each colour. The numbers on the limit cards are ours.
  rounds: >
    The text ends the game when the limit cards run out, and gives no number. We have 24, and play
    $rounds.
  players: The text names no number of players. We allow 2 to 6.
  four: >
    The text has two cards of a set of four laid down and the other two put on the pile. We put all
    four on the pile, where they all count.
  no_refill: >
    Hands are not filled up, and an empty deck gives no card. A player who starts a turn without
    cards draws one, and must challenge if there is none.
  nothing_to_do: >
    A player without cards lays none face down. One who can neither play nor challenge is passed
    over.
  memory: Who last played which colour is not shown. Remembering it is the game.
  seats: Scores are public. The first seat starts. A tie is a shared win.

examples: limits.examples.yaml

format: 1
name: Crazy Eights
text: >
  Get rid of your cards by matching the suit or the rank of the last one played. Eights are wild.
  The cards left in your hand count against you.
players: {min: 2, max: 5, default: 5}

options:
  hand_size:
    default: 7 if count(players) == 2 else 5
    min: 1
    max: 8
    text: Cards dealt to each player
  most_draws: {default: 5, min: 1, max: 52, text: How many cards you may draw in one turn}
  eight_penalty: {default: 50, min: 1, max: 100, text: Points for an eight left in your hand}

enums:
  suit: [clubs, diamonds, hearts, spades]
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

cards:
  card:
    one_per: {suit: suit, rank: rank}
    computed:
      wild: rank == 8
      penalty: eight_penalty if rank == 8 else min(number(rank), 10)
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, diamonds: orange, clubs: green, spades: blue}

zones:
  pile: {holds: card, seen_by: top only}
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}

variables:
  wanted: {type: suit or none, text: The suit to match}
  dealer: {start: seat(1), quiet: true}
  draws: {start: 0, quiet: true}
  passes: {start: 0, quiet: true}

functions:
  gone_out: any(empty(p.hand) for p in players)
  blocked: passes > count(players)

setup: [deal, start_pile]

play:
  text: >
    From the dealer's left, take turns until someone has no cards. The game also ends when the deck
    is empty and a player passes twice with no card played in between.
  do:
    - turns: clockwise
      from: left(dealer)
      until: gone_out or blocked
      do: take_turn

procedures:
  deal:
    text: Chance picks the dealer, who deals $hand_size cards to each player.
    do:
      - pick dealer from players
      - move card to deck
      - shuffle deck
      - for: p in clockwise(left(dealer))
        do: move top(deck, hand_size) to p.hand
  start_pile:
    text: Turn up a card to start the pile. If it is an eight, shuffle it back and try again.
    do:
      - move top(deck) to pile
      - while: top(pile).wild
        do:
          - move pile to deck
          - shuffle deck
          - move top(deck) to pile
      - wanted = top(pile).suit
  take_turn:
    text: Draw up to $most_draws cards if you like. Your turn ends when you play a card or pass.
    do:
      - draws = 0
      - while: true
        do:
          choose: [play, draw, pass]

actions:
  play:
    text: Play an eight, or a card that matches the wanted suit or the top card's rank.
    with: {card: me.hand}
    require:
      matches:
        that: card.wild or card.suit == wanted or card.rank == top(pile).rank
        reason: Play $wanted, another $(top(pile).rank) or an eight
    do:
      - move card to pile
      - passes = 0
      - if: card.wild and not empty(me.hand)
        then: {choose: name_suit}
        else: wanted = card.suit
      - end turn
  name_suit:
    text: After an eight, name the suit that the next player must match.
    with: {named: suit}
    do: wanted = named
  draw:
    text: Take the top card of the deck, even if you could play.
    require:
      cards_left: {that: not empty(deck), reason: The deck is empty}
      below_limit: {that: draws < most_draws, reason: You have drawn all that you may this turn}
    do:
      - move top(deck) to me.hand
      - draws += 1
  pass:
    text: End your turn without playing, once you can draw no more.
    require:
      cannot_draw:
        that: empty(deck) or draws == most_draws
        reason: You must play or draw
    do:
      - if: empty(deck)
        then: passes += 1
      - end turn

scoring:
  cards_left:
    text: An eight is $eight_penalty, a jack, queen or king 10, an ace 1, and any other its number.
    points: sum(c.penalty for c in me.hand)
winner: lowest

rulings:
  one_deal: A game is one deal, and the pile is never shuffled into a new deck.
  passing: Once you can draw no more, you may pass even with a card that you could play.
  last_eight: A player who goes out with an eight names no suit.

examples: crazy-eights.examples.yaml

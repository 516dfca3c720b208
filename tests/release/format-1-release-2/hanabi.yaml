format: 1
name: Hanabi
text: >
  Together, build a firework of each colour from 1 up to 5. You see everyone's cards but your own,
  and may talk only through hints.
players: {min: 2, max: 5, default: 2}
teams: 1

options:
  hand_size: {default: 5 if count(players) < 4 else 4, min: 1, max: 5, text: Cards in a hand}
  most_hints: {default: 8, min: 1, max: 20, text: Hint tokens}
  fuse_length: {default: 3, min: 1, max: 10, text: How many misplays lose the game}

enums:
  colour: [red, yellow, green, white, blue]

cards:
  card:
    one_per: {colour: colour, rank: 1..5}
    copies: 3 if rank == 1 else 1 if rank == 5 else 2
    colour: $colour

zones:
  firework: {holds: card, seen_by: everyone, one_per: colour}
  discards: {holds: card, seen_by: everyone, ordered: false}
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: others, per: player, text: The oldest card comes first.}

variables:
  hints: {start: most_hints, text: The hint tokens that are left.}
  fuse: {start: fuse_length, text: A misplay shortens it by one.}
  last_turns: {start: count(players), quiet: true}

functions:
  built: sum(count(pile) for pile in firework)

setup:
  text: Shuffle, and deal $hand_size cards to each player, who holds them facing the others.
  do:
    - move card to deck
    - shuffle deck
    - for: p in players
      do: move reversed(top(deck, hand_size)) to p.hand

play:
  text: >
    In your turn, play a card, discard one or give a hint. After the last card is drawn, everyone
    has one more turn.
  do:
    - turns: clockwise
      do:
        - if: empty(deck)
          then: last_turns -= 1
        - choose: [play, discard, hint_colour, hint_rank]

procedures:
  draw: {if: not empty(deck), then: move top(deck) to me.hand}

actions:
  play:
    text: >
      If the card is the next of its colour, it joins that firework, and a 5 wins back a hint token.
      If not, it is discarded and the fuse gets shorter. Draw a card.
    with: {card: me.hand}
    do:
      - if: card.rank == count(firework[card.colour]) + 1
        then:
          - move card to firework[card.colour]
          - {if: card.rank == 5 and hints < most_hints, then: hints += 1}
        else: [move card to discards, fuse -= 1]
      - draw
  discard:
    text: Give up a card to win back a hint token. Draw a card.
    with: {card: me.hand}
    require:
      token_spent: {that: hints < most_hints, reason: There is no hint token to win back}
    do: [move card to discards, hints += 1, draw]
  hint_colour:
    text: Spend a hint token to point out all cards of one colour in another player's hand.
    with: {named: colour, friend: p in players where p != me}
    require:
      token: {that: hints > 0, reason: There is no hint token left}
      held: {that: any(c.colour == named for c in friend.hand), reason: They hold no such card}
    do: [hints -= 1, tell whether colour of friend.hand is named]
  hint_rank:
    text: Spend a hint token to point out all cards of one rank in another player's hand.
    with: {named: 1..5, friend: p in players where p != me}
    require:
      token: {that: hints > 0, reason: There is no hint token left}
      held: {that: any(c.rank == named for c in friend.hand), reason: They hold no such card}
    do: [hints -= 1, tell whether rank of friend.hand is named]

endings:
  blown_up: {if: fuse == 0, result: lose, text: The fuse has burnt down.}
  perfect: {if: built == 5 * count(colour), result: win, text: Every firework is complete.}
  out_of_cards: {if: last_turns == 0, result: draw, text: The last round is over.}

scoring:
  fireworks:
    text: A point for each card in the fireworks, but none at all if the fuse has burnt down.
    points: built if fuse > 0 else 0
show_scores: always

rulings:
  burnt_fuse: A game that is lost by misplays scores 0, whatever was built.
  result: >
    Only five complete fireworks win. A game that runs out of cards is neither won nor lost, and its
    score says how well it went.
  empty_hints: A hint must point at one card or more.
  order: A new card goes to the end of the hand, and nobody may rearrange their cards.
  hopeless: Play goes on when the last copy of a card that is needed has been discarded.

examples: hanabi.examples.yaml

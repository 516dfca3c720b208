format: 1
name: Hearts
text: One deal. Avoid taking hearts and the queen of spades, or take them all.
players: 4

options:
  moon: {default: 26, min: 0, max: 100, text: What the others score when one player takes it all}

enums:
  suit: [clubs, diamonds, hearts, spades]
  rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
  direction: [keep, left, across, right]

cards:
  card:
    one_per: {suit: suit, rank: rank}
    computed:
      penalty: 1 if suit == hearts else 13 if suit == spades and rank == Q else 0
      opens: suit == clubs and rank == 2
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, diamonds: orange, clubs: green, spades: blue}

zones:
  trick: {holds: card, seen_by: everyone}
  deck: {holds: card, seen_by: nobody, quiet: true}
  hand: {holds: card, seen_by: owner, per: player}
  won: {holds: card, seen_by: nobody, per: player}

variables:
  passing: {start: keep}
  taken: {per: player, start: 0}
  leader: {start: seat(1), quiet: true}
  led: {start: clubs, quiet: true}
  broken: {start: false, quiet: true}

functions:
  first_trick: count(me.hand) == 13
  deal_points(p): 0 if p.taken == 26 else moon if any(q.taken == 26 for q in players) else p.taken

play: [choose_direction, deal, pass_cards, play_tricks]

procedures:
  choose_direction:
    text: Chance decides where cards are passed, if at all.
    do: pick passing from direction
  deal:
    text: Deal 13 cards to each player.
    do:
      - move card to deck
      - shuffle deck
      - broken = false
      - for: p in players
        do:
          - move top(deck, 13) to p.hand
          - p.taken = 0
  pass_cards:
    text: Everyone passes three cards in that direction, before seeing what comes.
    do: {if: passing != keep, then: {sealed: pass}}
  play_tricks:
    text: The two of clubs opens. The highest card of the suit led takes the trick and leads next.
    do:
      - leader = first(p in players where any(c.opens for c in p.hand))
      - {while: not empty(leader.hand), do: play_trick}
  play_trick:
    - turns: clockwise
      from: leader
      until: count(trick) == 4
      do: {choose: play}
    - let highest = max(c in trick where c.suit == led by c.rank)
    - leader = left(leader, position(highest, trick) - 1)
    - leader.taken += sum(c.penalty for c in trick)
    - move trick to leader.won

actions:
  pass:
    text: Pass three cards, all at the same time.
    with: {cards: 3 of me.hand}
    do: move cards to left(me, number(passing) - 1).hand
  play:
    text: >
      Play a card, following suit if you can. Unless you have no choice, play no points on the first
      trick, and lead no heart until a heart or the queen of spades has been played.
    with: {card: me.hand}
    require:
      opening:
        if: empty(trick) and first_trick
        that: card.opens
        reason: The two of clubs opens
      follow_suit:
        if: not empty(trick) and any(c.suit == led for c in me.hand)
        that: card.suit == led
        reason: You must follow $led
      no_points_at_first:
        if: first_trick and any(c.penalty == 0 for c in me.hand)
        that: card.penalty == 0
        reason: No points on the first trick
      hearts_unbroken:
        if: empty(trick) and not broken and any(c.suit != hearts for c in me.hand)
        that: card.suit != hearts
        reason: Hearts are not broken yet
    do:
      - move card to trick
      - led = first(trick).suit
      - broken = broken or card.penalty > 0

scoring:
  points: {points: deal_points(me), text: A heart is 1 and the queen of spades 13.}
winner: lowest

rulings:
  one_deal: A game is one deal, so chance picks the direction of the pass, which may be no pass.
  breaking: The queen of spades breaks hearts too. She may be led at any time after the first trick.
  shooting_the_moon: Whoever takes all 26 points scores none, and the others score $moon each.
  equal_scores: A tie is a shared win.

examples: hearts.examples.yaml

format: 1
name: Oh Hell
text: Say how many tricks you will take, and then try to take just so many. A game is one deal.
players: 4

options:
  tricks: {default: 10, min: 1, max: 12, text: The cards in a hand}
  bonus: {default: 10, min: 0, text: The points for an exact bid}

enums:
  suit: [clubs, diamonds, spades, hearts]
  rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]

cards:
  card:
    one_per: {suit: suit, rank: rank}
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, diamonds: red, clubs: black, spades: black}

zones:
  deck: {holds: card, seen_by: nobody}
  upcard: {holds: card, seen_by: everyone, capacity: 1, text: Its suit is trumps.}
  hand: {holds: card, seen_by: owner, per: player}
  played: {holds: card, seen_by: everyone, per: player, capacity: 1}
  won: {holds: card, seen_by: everyone, per: player}

variables:
  dealer: {type: player or none}
  leader: {type: player or none}
  promised: {per: player, type: number or none}

functions:
  trumps: top(upcard).suit
  led: top(leader.played).suit
  trick: c for p in players for c in p.played
  taken: count(me.won) / count(players)

setup:
  text: Draw lots for the dealer. Deal $tricks cards each, and turn up one more for trumps.
  do:
    - pick dealer from players
    - leader = left(dealer)
    - move card to deck
    - shuffle deck
    - for: p in clockwise(leader)
      do: move top(deck, tricks) to p.hand
    - move top(deck) to upcard

play:
  text: >
    The player left of the dealer bids first, and leads first. The highest trump takes a trick, or
    else the highest card of the suit led. Whoever takes it leads the next.
  do:
    - for: me in clockwise(leader)
      do: {choose: bid}
    - repeat: tricks
      do:
        - for: me in clockwise(leader)
          do: {choose: play}
        - let best = max(c in trick by c.suit == trumps then c.suit == led then c.rank)
        - leader = owner(zone(best))
        - move trick to leader.won

actions:
  bid:
    text: Say how many tricks you will take. The dealer may not make the bids add up to $tricks.
    with: {amount: 0..tricks}
    require:
      uneven:
        if: me == dealer
        that: amount + sum(p.promised for p in players where p != me) != tricks
        reason: The bids may not add up to $tricks
    do: me.promised = amount
  play:
    text: Play a card, of the suit led if you have one.
    with: {card: me.hand}
    require:
      follow_suit:
        if: me != leader and any(c.suit == led for c in me.hand)
        that: card.suit == led
        reason: You must follow suit
    do: move card to me.played

scoring:
  tricks: {points: taken, text: One point for each trick.}
  exact: {points: bonus if taken == me.promised else 0, text: $bonus more for an exact bid.}

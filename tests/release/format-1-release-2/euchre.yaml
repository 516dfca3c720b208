format: 1
name: Euchre
text: >
  One deal for two teams, with partners sitting opposite. The team that makes trumps must take three
  of the five tricks.
players: 4
teams: 2

options:
  stick_the_dealer: {default: true, text: Whether the dealer must name trumps if nobody else does}
  march_points: {default: 2, min: 1, max: 10, text: Points for makers who take all five tricks}
  lone_march_points: {default: 4, min: 1, max: 10, text: Points for taking all five tricks alone}
  euchre_points: {default: 2, min: 1, max: 10, text: Points for defenders who take three tricks}

enums:
  rank: [9, 10, J, Q, K, A]
  shade: [black, red]

tables:
  suit:
    columns: {shade: shade}
    rows:
      clubs: {shade: black}
      diamonds: {shade: red}
      hearts: {shade: red}
      spades: {shade: black}

cards:
  card:
    one_per: {suit: suit, rank: rank}
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, diamonds: orange, clubs: green, spades: blue}

zones:
  upcard: {holds: card, seen_by: everyone, capacity: 1}
  deck: {holds: card, seen_by: nobody, quiet: true}
  hand: {holds: card, seen_by: owner, per: player}
  played: {holds: card, seen_by: everyone, per: player, capacity: 1}
  won: {holds: card, seen_by: nobody, per: team, quiet: true}

variables:
  dealer: {start: seat(1)}
  trumps: {type: suit or none}
  maker: {type: player or none, text: The player who made trumps}
  led: {type: suit or none, text: The suit to follow}
  tricks: {per: team, start: 0}
  leader: {start: seat(1), quiet: true}
  alone: {start: false, quiet: true}

functions:
  bower(c):
    text: The bowers are the jack of trumps and the other jack of that colour.
    is: c.rank == J and c.suit.shade == trumps.shade
  suit_of(c):
    text: Both bowers count as trumps, also for following suit.
    is: trumps if bower(c) else c.suit
  strength(c):
    text: The jack of trumps is highest, then the other bower, the other trumps, and the suit led.
    is: 30 if bower(c) and c.suit == trumps
      else 20 if bower(c)
      else 10 + number(c.rank) if c.suit == trumps
      else number(c.rank) if c.suit == led
      else 0
  playing: p in players where not p.out
  making(p): maker in p.team.players

play: [deal, first_bidding, second_bidding, choose_partner, play_tricks]

procedures:
  deal:
    text: Chance picks the dealer, who deals five cards to each player and turns up the next.
    do:
      - pick dealer from players
      - move card to deck
      - shuffle deck
      - for: p in clockwise(dealer)
        do: move top(deck, 5) to p.hand
      - move top(deck) to upcard
  first_bidding:
    text: >
      From the dealer's left, order up or pass. If someone orders up, the dealer discards a card and
      takes the upcard.
    do:
      - for: me in clockwise(left(dealer))
        do:
          - if: maker == none
            then:
              choose: [order_up, pass]
      - if: maker != none
        then:
          - choose: discard
            who: dealer
          - move upcard to dealer.hand
  second_bidding:
    text: >
      If all passed, go round again: name another suit as trumps, or pass.
      $('The dealer must name one' if stick_the_dealer else 'If all pass again, nobody scores').
    do:
      - for: me in clockwise(left(dealer))
        do:
          - if: maker == none and me == dealer and stick_the_dealer
            then: {choose: name_trumps}
          - else if: maker == none
            then:
              choose: [name_trumps, pass]
      - if: maker == none
        then: end game
      - move upcard to deck
  choose_partner:
    text: The player who made trumps decides whether to go alone.
    do:
      - choose: [with_partner, go_alone]
        who: maker
  play_tricks:
    text: Play five tricks. The first player to the dealer's left leads to the first.
    do:
      - leader = next(dealer)
      - while: not empty(leader.hand)
        do: play_trick
  play_trick:
    text: Each plays a card in turn. The strongest takes the trick, and its player leads next.
    do:
      - turns: clockwise
        from: leader
        until: all(not empty(p.played) for p in playing)
        do: {choose: play}
      - leader = max(p in playing by strength(top(p.played)))
      - say $leader takes the trick.
      - leader.team.tricks += 1
      - move (top(p.played) for p in playing) to leader.team.won
      - led = none
  make_trumps(named):
    - trumps = named
    - maker = me

actions:
  order_up:
    text: Make the upcard's suit trumps.
    with:
      named: list(top(upcard).suit)
    do: make_trumps(named)
  name_trumps:
    text: Make any suit trumps but the upcard's.
    with: {named: suit}
    require:
      another_suit: {that: named != top(upcard).suit, reason: That suit was turned down}
    do: make_trumps(named)
  pass:
    text: Leave the choice of trumps to the others.
  discard:
    text: Put a card face down under the deck, to make room for the upcard.
    with: {card: me.hand}
    do: move card to bottom of deck
  with_partner:
    text: Play together with your partner.
  go_alone:
    text: Your partner sits out, and all five tricks are worth $lone_march_points.
    do:
      - alone = true
      - left(me, 2).out = true
  play:
    text: Play a card, following suit if you can.
    with: {card: me.hand}
    require:
      follow_suit:
        if: any(suit_of(c) == led for c in me.hand)
        that: suit_of(card) == led
        reason: You must follow $led
    do:
      - move card to me.played
      - if: led == none
        then: led = suit_of(card)

scoring:
  made:
    text: Makers who take three or four tricks score 1.
    points: 1 if making(me) and me.team.tricks in 3..4 else 0
  march:
    text: Makers who take all five score $march_points, or $lone_march_points if one went alone.
    points: (lone_march_points if alone else march_points)
      if making(me) and me.team.tricks == 5 else 0
  euchre:
    text: Defenders who take three tricks or more score $euchre_points.
    points: euchre_points if not making(me) and me.team.tricks >= 3 else 0

rulings:
  one_deal: A game is one deal. Both partners get their team's points.
  upcard: The dealer cannot discard the upcard, and discards before the maker decides to go alone.
  alone: Only the maker can go alone. Being euchred alone costs no more than with a partner.

examples: euchre.examples.yaml

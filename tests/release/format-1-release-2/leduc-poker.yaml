format: 1
name: Leduc poker
text: >
  Hold'em with six cards. Each player has one card, and one more comes to the board between two
  rounds of betting. A pair with the board wins, or else the higher card.
players: 2

options:
  ante: {default: 1, min: 1, max: 100, text: Chips that each player puts in before the deal}
  first_raise: {default: 2, min: 1, max: 100, text: The size of a raise in the first round}
  second_raise: {default: 4, min: 1, max: 100, text: The size of a raise in the second round}
  most_raises: {default: 2, min: 1, max: 10, text: How many raises a round allows}

enums:
  rank: [J, Q, K]
  suit: [hearts, spades]

cards:
  card:
    one_per: {rank: rank, suit: suit}
    label: $rank of $suit
    colour: $suit
colours: {hearts: red, spades: blue}

zones:
  board: {holds: card, seen_by: everyone, capacity: 1}
  deck: {holds: card, seen_by: nobody, ordered: false}
  hand: {holds: card, seen_by: owner, per: player, capacity: 1}

variables:
  staked: {per: player, start: 0, text: Chips that a player has put in the pot}
  taken: {per: player, start: 0, quiet: true}
  spoken: {per: player, start: false, quiet: true}
  raises: {start: 0, quiet: true}

functions:
  pot: sum(p.staked for p in players)
  owed(p): max(q.staked for q in players) - p.staked
  strength(p):
    text: A pair with the board beats any single card. Suits do not count.
    is: 10 if top(p.hand).rank == top(board).rank else number(top(p.hand).rank)

play: [deal, first_round, second_round, showdown]

procedures:
  deal:
    text: Each player puts $ante in the pot and is dealt one card.
    do:
      - move card to deck
      - for: p in players
        do:
          - p.staked = ante
          - deal_to(p.hand)
  first_round:
    text: Play a round of betting, with raises of $first_raise.
    do: betting(first_raise)
  second_round:
    text: Deal one card face up to the board. Bet again, with raises of $second_raise.
    do:
      - deal_to(board)
      - betting(second_raise)
  showdown:
    text: Both show their cards. The stronger takes the pot, and equal cards share it.
    do:
      - turn (top(p.hand) for p in players) face up
      - let best = p in players where strength(p) == max(strength(q) for q in players)
      - for: p in best
        do: p.taken = pot / count(best)
  deal_to(place):
    - pick dealt from deck
    - move dealt to place
  betting(size):
    text: The first seat opens. Take turns until both have spoken and the stakes are level.
    do:
      - raises = 0
      - for: p in players
        do: p.spoken = false
      - turns: clockwise
        until: all(p.spoken and owed(p) == 0 for p in players)
        do:
          - choose: [check, call, raise(size), fold]
          - me.spoken = true

actions:
  check:
    text: Put in nothing, when there is no raise to answer.
    require:
      level: {that: owed(me) == 0, reason: "You must call, raise or fold"}
  call:
    text: Match the other player's stake.
    require:
      behind: {that: owed(me) > 0, reason: There is no raise to call}
    do: me.staked += owed(me)
  raise(size):
    text: Match the other player's stake and add a raise. A round allows $most_raises.
    require:
      below_cap: {that: raises < most_raises, reason: This round allows no more raises}
    do:
      - me.staked += owed(me) + size
      - raises += 1
  fold:
    text: Answer a raise by giving up the pot. No cards are shown.
    require:
      behind: {that: owed(me) > 0, reason: You can check for nothing}
    do:
      - left(me).taken = pot
      - end game

scoring:
  winnings: {points: me.taken, text: The chips that you took from the pot.}
  stake: {points: -me.staked, text: Less the chips that you put in.}

rulings:
  one_hand: A game is one hand, and nobody runs out of chips.
  first_bet: The first bet of a round counts as a raise.
  dealing: Each card is drawn at random when it is needed, which is the same as shuffling first.

examples: leduc-poker.examples.yaml

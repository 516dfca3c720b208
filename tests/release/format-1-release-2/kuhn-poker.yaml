format: 1
name: Kuhn poker
text: Poker at its smallest. One card each, at most one bet, and the highest card takes the pot.
players: {min: 2, max: 3, default: 2}

options:
  ante: {default: 1, min: 1, max: 100, text: Chips that each player puts in before the deal}
  stake: {default: 1, min: 1, max: 100, text: Chips that a bet or a call costs}

enums:
  rank: [J, Q, K, A]

cards:
  card:
    text: A jack, a queen and a king. Three players add an ace.
    one_per: {rank: rank}
    without: rank == A and count(players) == 2

zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player, capacity: 1}

variables:
  pot: {start: 0}
  chips: {per: player, start: 0, text: Chips won or lost}
  bettor: {type: player or none, quiet: true}

functions:
  still_in: p in players where not p.out

play: [deal, open_betting, answer_bet, showdown]

procedures:
  deal:
    text: Each player puts $ante in the pot and is dealt one card. The last card stays unseen.
    do:
      - move card to deck
      - shuffle deck
      - for: me in players
        do:
          - pay(ante)
          - move top(deck) to me.hand
  open_betting:
    text: In turn, check or bet, until someone bets or all have checked.
    do:
      - for: me in players
        do:
          - if: bettor == none
            then:
              choose: [check, bet]
  answer_bet:
    text: If someone has bet, each of the others in turn folds or calls.
    do:
      - if: bettor != none
        then:
          - for: me in clockwise(bettor) where me != bettor
            do:
              choose: [fold, call]
  showdown:
    text: If several players are still in, they show their cards. The highest takes the pot.
    do:
      - if: count(still_in) > 1
        then: turn (top(p.hand) for p in still_in) face up
      - let best = max(p in still_in by top(p.hand).rank)
      - best.chips += pot
      - pot = 0
  pay(amount):
    - me.chips -= amount
    - pot += amount

actions:
  check:
    text: Bet nothing for now.
  bet:
    text: Put $stake in the pot.
    do:
      - pay(stake)
      - bettor = me
  fold:
    text: Give up the pot without showing your card.
    do: me.out = true
  call:
    text: Match the bet.
    do: pay(stake)

scoring:
  chips: {points: me.chips, text: The chips that you won or lost.}
show_scores: always

rulings:
  one_hand: A game is one hand, and the first seat speaks first.
  no_raise: A bet cannot be raised.

examples: kuhn-poker.examples.yaml

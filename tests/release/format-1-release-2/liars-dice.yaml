format: 1
name: Liar's Dice
text: >
  Roll under your cup, and outbid the other player on how many dice show a number, until one of you
  calls the other a liar. Sixes are wild.
players: 2

options:
  dice: {default: 1, min: 1, max: 5, text: Dice for each player}

cards:
  die: {copies: dice * count(players), sides: {pips: 1..6}}

zones:
  cup: {holds: die, seen_by: owner, per: player}

variables:
  quantity: {start: 0, text: The latest bid says that so many dice show its number.}
  named: {start: 0, text: The number of the latest bid.}
  victor: {type: player or none, quiet: true}

functions:
  showing: count(d in die where d.pips == named or d.pips == 6)

setup:
  text: Each player rolls $dice under a cup, and looks at the result.
  do:
    - for: p in players
      do:
        - move first((d in die where zone(d) == none), dice) to p.cup
        - roll p.cup

play:
  text: In turn, bid or call.
  do: {turns: clockwise, do: {choose: [bid, liar]}}

actions:
  bid:
    text: Claim that at least so many of all dice show a number. Raise the quantity, or the number.
    with: {many: 1..count(die), pips: 1..6}
    require:
      higher:
        that: many > quantity or (many == quantity and pips > named)
        reason: You must bid more dice, or as many with a higher number
    sentence: $me bids $many × $pips.
    do: [quantity = many, named = pips]
  liar:
    text: Lift the cups. You win if fewer dice show the number than were bid, counting the sixes.
    require:
      a_bid: {that: quantity > 0, reason: Nobody has bid yet}
    sentence: $me calls "liar".
    do:
      - turn (d for p in players for d in p.cup) face up
      - victor = me if showing < quantity else left(me)

endings:
  called: {if: me == victor, result: win, text: The cups have been lifted.}

rulings:
  one_round: A game is one round, and the first seat bids first.
  wild: A six counts as any number. A bid on sixes counts only sixes.
  order: With a higher quantity, any number may be bid.

examples: liars-dice.examples.yaml

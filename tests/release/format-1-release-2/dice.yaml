# A dice game to start from. Each stall is a row below, with the throw that wins it: add a row, and
# it is in the game. Then:
#   tablerules validate FILE   finds mistakes
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To try a stall at another value without changing anything:
#   tablerules simulate FILE --sweep stall.big_wheel.points=5..8
format: 1
name: Fairground
text: >
  Throw five dice, throw some again, and win a stall's prize with them. Bad luck earns tickets for
  more throws. The most points win.
players: {min: 2, max: 5, default: 3}

# Numbers that a house rule might change. Try: --set rerolls=1
options:
  rounds: {default: 6, min: 1, text: Turns that each player gets}
  rerolls: {default: 2, min: 0, text: Free throws after the first}
  open_stalls: {default: 4, min: 1, text: Stalls to choose from}

cards:
  # A die is a card with sides. They can be words too, as in: sides: {sky: "list(sun, sun, rain)"}
  die: {copies: 5, sides: {pips: 1..6}}
  stall:
    fields:
      name: text
      points: number
      tickets: number
      text: text
      needs: boolean formula  # worked out each time that the rules read it
    columns: [name, points, tickets, text, needs]
    list:
      - [Duck Pond, 1, 2, Three alike., alike(3) >= 1]
      - [Hoopla, 2, 1, Two pairs., alike(2) >= 2]
      - [Coconut Shy, 3, 0, Four in a row., in_a_row(4)]
      - [Lucky Dip, 3, 1, A total of just 17., total == 17]
      - [Strongman, 4, 0, A total of 24 or more., total >= 24]
      - [Limbo, 4, 0, A total of 11 or less., total <= 11]
      - [Dodgems, 4, 1, Only even numbers., all(d.pips % 2 == 0 for d in tray)]
      - [Hall of Mirrors, 5, 0, Three alike and a pair., alike(3) == 1 and alike(2) == 2]
      - [Ghost Train, 6, 0, Four alike., alike(4) >= 1]
      - [Big Wheel, 7, 0, Five in a row., in_a_row(5)]
      - [Golden Goose, 12, 0, Five alike., alike(5) >= 1]
    copies: 3
    label: $name
    colour: purple
    look:
      corners: {points: $points, tickets: $tickets}
      text: $text
      back: purple

zones:
  # In a zone without order, equal dice give one move.
  tray: {holds: die, seen_by: everyone, ordered: false}
  deck: {holds: stall, seen_by: nobody}
  fair: {holds: stall, seen_by: everyone, text: The open stalls. The oldest comes first.}
  prizes: {holds: stall, seen_by: everyone, per: player, ordered: false}

variables:
  round: {start: 1}
  throws_left: {start: 0}
  tickets: {per: player, start: 0, text: Each pays for one more throw.}

# A stall can use any function of this file.
functions:
  total: sum(d.pips for d in tray)
  # How many numbers show n times or more.
  alike(n): count(same in group(d in tray by d.pips) where count(same) >= n)
  shows(n): any(d.pips == n for d in tray)
  in_a_row(n): any(all(shows(low.pips + step) for step in 1..n - 1) for low in tray)

setup:
  text: Shuffle the stalls.
  do: [move die to tray, move stall to deck, shuffle deck]

play:
  text: Take turns for $rounds rounds.
  do:
    - turns: clockwise
      until: round > rounds
      do: [open_fair, throw, collect]

# Steps with a name. `me` is the player whose turn it is.
procedures:
  open_fair:
    text: Fill the fair up to $open_stalls stalls.
    do:
      - while: count(fair) < open_stalls and not empty(deck)
        do: move top(deck) to fair
  throw:
    text: Throw all dice. You may throw any of them again $rerolls times, and more for tickets.
    do:
      - roll tray
      - throws_left = rerolls
      - may_repeat: reroll
  collect:
    text: >
      If your dice win an open stall, take one. If not, take a ticket, and put the oldest stall
      under the deck.
    do:
      - choose: claim
        else:  # runs if no claim is possible
          - me.tickets += 1
          - move first(fair, min(1, count(fair))) to bottom of deck
      - if: left(me) == seat(1)
        then: round += 1

# What a player can do: `with` is what they pick, `require` says what is allowed.
actions:
  reroll:
    text: Throw some dice again. The others stay.
    with: {dice: "subsets(sort(d in tray by d.pips), 1, count(tray))"}  # one move for each set
    require:
      allowed: {that: throws_left + me.tickets > 0, reason: You have no throw and no ticket left}
    do:
      - if: throws_left > 0
        then: throws_left -= 1
        else: me.tickets -= 1
      - roll dice
  claim:
    text: Take a stall whose throw you have made, and its tickets.
    with: {prize: fair}
    require:
      made: {that: prize.needs, reason: Your dice do not win it}
    sentence: $me wins the $prize.  # what the log says in place of each card that moves
    do:
      - move prize to me.prizes
      - me.tickets += prize.tickets

# An ending stops the game, and can name a winner whatever the score.
endings:
  grand_tour:
    text: Whoever has won six different stalls wins at once.
    if: count(group(s in me.prizes by s.name)) >= 6
    result: win

scoring:
  prizes: {points: sum(s.points for s in me.prizes), text: The points of your stalls.}
tie_breaks:
  tickets: {points: me.tickets, text: The most tickets.}
show_scores: always

examples: dice.examples.yaml

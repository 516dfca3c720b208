format: 1
name: Pig
text: Roll the die as often as you dare, and stop before a 1 takes all that you rolled this turn.
players: {min: 2, max: 6, default: 2}

options:
  goal: {default: 100, min: 1, max: 1000, text: The points that win the game}
  sides: {default: 6, min: 2, max: 20, text: How many sides the die has}
  move_limit: {default: 1000, min: 1, max: 10000, text: Moves until the game is called a draw}

variables:
  at_stake: {start: 0, text: The points rolled in this turn}
  banked: {per: player, start: 0, text: The points that are safe}
  moves_made: {start: 0, quiet: true}

functions:
  goal_reached: any(p.banked >= goal for p in players)
  drawn: moves_made == move_limit and not goal_reached

play:
  text: Take turns until someone has banked $goal points.
  do:
    - turns: clockwise
      until: goal_reached
      do: take_turn

procedures:
  take_turn:
    text: Roll again and again, until you stop or roll a 1.
    do:
      - while: true
        do:
          choose: [roll, stop]
  count_move:
    text: If nobody has won after $move_limit moves, the game is a draw.
    do:
      - moves_made += 1
      - if: drawn
        then: end game

actions:
  roll:
    text: Roll the die. A 1 loses the points at stake and ends your turn. Any other adds to them.
    require:
      short_of_goal:
        that: me.banked + at_stake < goal
        reason: You have enough to win, so stop
    do:
      - count_move
      - pick die from 1..sides
      - if: die == 1
        then:
          - at_stake = 0
          - end turn
        else: at_stake += die
  stop:
    text: Bank the points at stake and end your turn.
    do:
      - me.banked += at_stake
      - at_stake = 0
      - count_move
      - end turn

scoring:
  banked:
    text: The points that you banked. In a draw, nobody scores.
    points: 0 if drawn else me.banked
show_scores: always

rulings:
  stopping: You may stop before your first roll. Once you have enough to win, you must stop.
  no_last_round: The first to bank $goal points wins at once. The others get no last turn.

examples: pig.examples.yaml

"""Writes rulesets of any size, for the benchmarks that ask how a cost grows."""

from typing import NamedTuple


class Size(NamedTuple):
    cards: int = 20  # each with its own effect and formula
    actions: int = 2
    legal_moves: int = 2  # of one action
    turns: int = 20


def ruleset(size):
    """It has an example for every tenth card and action."""
    cards = "".join(
        f"""
      - {{name: Card {n}, cost: {n % 4}, effect: me.coins += {n + 7} % 3,
         points: {n % 5} + count(c in zone(this) where c.cost > {n})}}"""
        for n in range(size.cards)
    )
    actions = "".join(
        f"""
  buy_{n}:
    with: {{n: 1..2}}
    require: {{afford: me.coins >= {n % 3} * n + {n} - {n}}}
    do: [me.coins -= {n % 3} * n, me.points += ({n} * n + clock) % 5]"""
        for n in range(size.actions)
    )
    examples = "".join(
        f"""
  card {n} is played:
    position: {{zones: {{hand: [[Card {n}], []], deck: [Card {n + 1}]}}}}
    moves: [play Card {n}]
    expect: {{seat(1).table: [Card {n}]}}"""
        for n in range(0, size.cards - 1, 10)
    ) + "".join(
        f"""
  buying {n} costs coins:
    moves: [buy_{n} 1]
    expect: {{seat(1).coins: {3 - n % 3}}}"""
        for n in range(0, size.actions, 10)
    )
    return f"""format: 1
name: Generated
players: 2
cards:
  card:
    fields: {{name: text, cost: number, effect: steps, points: number formula}}
    label: $name
    list:{cards}
zones:
  deck: {{holds: card, seen_by: nobody}}
  hand: {{holds: card, seen_by: owner, per: player}}
  table: {{holds: card, seen_by: everyone, per: player}}
variables:
  coins: {{per: player, start: 3}}
  points: {{per: player, start: 0}}
  clock: {{start: 0}}
setup: [move card to deck, shuffle deck]
play:
  turns: clockwise
  until: clock >= {size.turns}
  do:
    - clock += 1
    - if: count(me.table) > 3
      then: [move me.table to deck, shuffle deck]
    - if: count(me.hand) < 3 and not empty(deck)
      then: move top(deck) to me.hand
    - choose: [play, earn, {", ".join(f"buy_{n}" for n in range(size.actions))}]
actions:
  play:
    with: {{card: me.hand}}
    require: {{afford: card.cost <= me.coins}}
    do: [move card to me.table, card.effect]
  earn:
    with: {{n: 1..{size.legal_moves}}}
    do: me.coins += 1 + n % 3{actions}
scoring:
  points: me.points
  cards: sum(c.points for c in me.table)
examples:{examples}
"""

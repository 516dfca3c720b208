"""The log's reader gets each entry, in order, under its own name."""

from playing import game_from
from tablerules.engine import log

EVERY_ENTRY = """
cards: {card: {one_per: {n: 1..3}}}
zones: {deck: {holds: card, seen_by: nobody}}
variables: {n: {start: 0}}
play:
  - move card to deck
  - turn deck face up
  - show deck
  - swap first(deck) with top(deck)
  - reverse deck
  - shuffle deck
  - pick one from 1..2
  - n = one
  - say Hello
  - {choose: go, who: seat(1)}
actions: {go: {}}
"""


def test_each_entry_reaches_its_method():
    names = ["move", "turn", "show", "swap", "reverse", "shuffle", "pick", "assign", "say", "act"]
    called, reader = [], log.Reader()
    for name in names:
        setattr(reader, name, lambda *_, name=name: called.append(name))
    state = game_from(EVERY_ENTRY).start(seed=0)
    state.apply(0, "go")
    reader.read(state._table.log)
    assert called == names

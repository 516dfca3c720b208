"""Plain play lists only what has changed on the table."""

from playing import completed
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved
from tablerules.terminal.plain.table_text import table_lines

GAME = """
cards: {card: {one_per: {n: 1..2}}}
zones:
  stage: {holds: card, seen_by: everyone, look: {title: "Act 1: stage"}}
  wings: {holds: card, seen_by: everyone, look: {title: "Act 1: wings"}}
variables: {n: {start: 0}}
setup: move card to wings
play: {repeat: 2, do: {choose: go, who: seat(1)}}
actions: {go: {do: n += 1}}
"""


def test_zones_whose_titles_begin_alike_are_not_taken_for_each_other():
    start = new_start(read_resolved(completed(GAME), "game.yaml"), seed=1)
    match = Match(Recording(start), ["human"] * 2)
    before = match.scene(0)
    match.play(0, "go")
    assert table_lines(match.scene(0), before) == ["  n: 1"]

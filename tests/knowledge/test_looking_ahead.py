"""A condition with `after` that is accepted tells no secret, and is never wrong.

For more rulesets: PYTHONPATH=tests python -m knowledge.test_looking_ahead 1000
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import accumulate
from random import Random

from enumeration import TooLargeError, after, walk
from small_rulesets import small_ruleset
from tablerules import RulesetError
from tablerules.compiler.loader import Compiled
from tablerules.engine import log
from tablerules.game.internals import table_of
from tablerules.model.faults import Fault
from tablerules.model.ir.parts import Parts
from tablerules.source.ruleset_source import read_resolved

MOST_STATES = 150
CONDITIONS = (
    *("me.points > 0", "tally > 0", "me.bid == 1", "code == 1", "left(me).out", "next(me) == me"),
    *("empty(pile)", "count(row) > 1", "empty(me.hand)", "count(deck) == 1", "empty(box)"),
    *("any(x.odd for x in me.hand)", "any(x.odd for x in pile)", "any(x.odd for x in box)"),
    *("not empty(pile) and top(pile).odd", "any(x.odd for x in left(me).hand)"),
    *("marked == none", "marked != none and marked.odd", "marked in me.hand"),
    *("any(x.notch > 0 for x in me.hand)", "any(x.n == 1 and x in pile for x in card)"),
    "repeated(tally, points) > 1",
)


def with_conditions(seed):
    """Returns a ruleset whose conditions never apply. Its steps note what they would have said."""
    random, lines = Random(seed), (line.split(": ", 1) for line in small_ruleset(seed).splitlines())
    ruleset = {key: json.loads(value) for key, value in lines}
    ruleset["variables"]["truth"] = {"type": "boolean or none", "seen_by": "nobody"}
    for action in ruleset["actions"].values():
        condition = random.choice(CONDITIONS)
        steps = action.get("do", [])
        steps = steps if isinstance(steps, list) else [steps]
        action["do"] = ["truth = none", *steps, f"truth = {condition}"]
        action.setdefault("require", {})["ahead"] = {"if": "false", "after": condition}
    return ruleset


def without_refused(ruleset):
    """Compiles it without the conditions that cannot be foreseen."""

    def compiled():
        return Compiled(read_resolved(json.dumps(ruleset, indent=1), "small.yaml"))

    try:
        return compiled()
    except RulesetError as error:
        refused = [one for one in error.diagnostics if one.severity == "error"]
    assert {one.code for one in refused} == {"unforeseeable"}
    for action in ruleset["actions"].values():
        if any(action["require"]["ahead"]["after"] in one.span.text for one in refused):
            del action["require"]["ahead"]
    return compiled()


def contents(table):
    parts = table.zones, table.where, table.cards, table.values, table.turned, table.turns
    return repr((parts, table.draws, len(table.log)))


def examine(seed):
    compiled, counts = without_refused(with_conditions(seed)), Counter()
    dry_runs = {
        action.procedure.name: compiled.function(one.that, action.procedure.parameters)
        for action in Parts(compiled.checked).actions
        for one in action.conditions
        if one.name == "ahead"
    }
    truth, answers = compiled.rules.variables["truth"].slot(), defaultdict(set)
    try:
        sets = walk(compiled.game, MOST_STATES).sets if dry_runs else {}
    except TooLargeError:
        return counts
    for key, states in sets.items():
        seat = key[0]
        for state, move in ((one, move) for one in states for move in one.moves(seat)):
            table = table_of(state)
            for child in map(table_of, after(state, seat, move)):
                acts = [one for one in child.log[len(table.log) :] if one[0] == log.ACT]
                for act in (one for one in acts if one[1] == seat and one[2].name in dry_runs):
                    before = contents(table)
                    try:
                        answer = dry_runs[act[2].name](table, *act[3])
                    except Fault:
                        answer = "fault"
                    assert contents(table) == before, seed
                    answers[key, move].add(answer)
                    if act is acts[-1] and child.values[truth] is not None:
                        assert answer == child.values[truth], seed
                        counts[answer] += 1
    assert all(len(found) == 1 for found in answers.values()), seed
    return counts


def test_an_answer_is_the_same_within_an_information_set_and_comes_true():
    totals = accumulate(map(examine, range(100)))
    assert any(total[True] > 20 and total[False] > 20 for total in totals)


if __name__ == "__main__":
    wanted, *start = map(int, sys.argv[1:])
    print(sum(map(examine, range(sum(start), sum(start) + wanted)), Counter()))

"""Scores finished Forest Shuffle tables with the ruleset, and compares with the recorded scores.

    python tests/forest_tables.py FILE

FILE has one table a line: {"players": [{"trees", "cave", "score", "points"}]}. A tree is
{"card", "species", "top", "bottom", "left", "right"}, and each side lists {"card", "species"}.
Cards are ids from the card list. `points` holds the non-zero points by species, and is optional.
"""

import argparse
import json
import sys
from functools import cache
from pathlib import Path

import tablerules

SIDES = ("top", "bottom", "left", "right")


@cache
def game(players):
    return tablerules.load("forest-shuffle", players=players)


def planted(tree):
    return {
        "card": f"id {tree['card']}",
        "face": "back" if tree["species"] == "sapling" else "tree",
        "slots": {
            side: [{"card": f"id {dweller['card']}", "face": side} for dweller in tree[side]]
            for side in SIDES
            if tree.get(side)
        },
    }


def set_up(forests):
    zones = {
        "trees": [[planted(tree) for tree in forest["trees"]] for forest in forests],
        "cave": [[f"id {card}" for card in forest.get("cave", [])] for forest in forests],
    }
    return game(len(forests)).start(seed=0, position={"zones": zones})


def mismatches(state, seat, forest):
    found = []
    if state.scores[seat] != forest["score"]:
        found.append(f"score {state.scores[seat]}, recorded {forest['score']}")
    if "points" in forest:
        lines = state.score_lines(seat)
        ours = {(line.item or line.name).replace(" ", "_"): line.points for line in lines}
        for name in sorted({*ours, *forest["points"]}):
            points, recorded = ours.get(name, 0), forest["points"].get(name, 0)
            if points != recorded:
                found.append(f"{name} {points}, recorded {recorded}")
    return found


def check_table(line):
    """A list of mismatches for each forest. A line that is no table counts as one forest."""
    count = 1
    try:
        forests = json.loads(line)["players"]
        count = len(forests) or 1
        state = set_up(forests)
        return [mismatches(state, seat, forest) for seat, forest in enumerate(forests)]
    except tablerules.RulesetError as error:
        return [[f"cannot be set up: {error.diagnostics[0].message}"]] * count
    except KeyError as key:
        return [[f"the key {key} is missing"]] * count
    except (ValueError, TypeError, AttributeError) as error:
        return [[f"not a table: {error}"]] * count


def main(arguments=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    path = parser.parse_args(arguments).file
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        print(f"cannot read {path}: {error}", file=sys.stderr)
        return 1
    passed = failed = 0
    for number, line in enumerate(lines, 1):
        for seat, found in enumerate(check_table(line) if line.strip() else [], 1):
            if found:
                print(f"{path}:{number}: seat {seat}: {'; '.join(found)}")
                failed += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())

"""Makes up rulesets with a board of a few places, which may be secret and take large pieces."""

import json
from random import Random

from small_rulesets import when


def small_board(seed, large=None):
    """`large` says whether a piece may lie on several places. By default the seed decides."""
    random = Random(seed)

    def one(*items):
        return items[int(random.random() * len(items))]

    large = one(True, True, False) if large is None else large
    seen_by = one("owner", "owner", "owner", "nobody", "others", "everyone")
    sea = {"holds": "ship", "seen_by": seen_by, "per": "player", "ordered": one(True, False)}
    sea |= {"board": {"shape": "squares", "rows": 1, "columns": 3}} | one({}, {"capacity": 1})
    ways = "lines(me.sea, boat.length)" if large else "me.sea"
    free = "all(empty(s) for s in spot)" if large else "empty(spot)"
    ways = f"(spot in {ways} where {free})" if "capacity" in sea else ways
    laying = f"move boat to spot{one('', '', '', '', ' face up', ' face down')}"
    by_choice = {"choose": "hide(boat)"}
    hide = one(by_choice, by_choice, [f"pick spot from {ways}", laying])
    ships = one([[1, "a"], [2, "b"]], [[1, "a"], [1, "b"]], [[2, "a"]], [[1, "a", 2]])
    ruleset = {
        "format": 1,
        "name": "Small board",
        "players": 2,
        "cards": {
            "ship": {
                "fields": {"length": "number", "name": "text"},
                "list": [dict(zip(("length", "name", "copies"), row)) for row in ships],  # noqa: B905
                "label": "$name",
            }
        },
        "zones": {
            "sea": sea,
            "dock": {"holds": "ship", "seen_by": one("everyone", "nobody"), "ordered": False},
        },
        "variables": {
            "points": {"per": "player", "start": 0},
            "dents": {"per": "ship", "start": 0},
        },
        "play": [
            {"for": "me in list(seat(1))", "do": {"for": "boat in ship", "do": hide}},
            {"for": "me in list(seat(2))", "do": {"repeat": 2, "do": {"choose": "shoot"}}},
        ],
        "actions": {
            "shoot": {
                "with": {"spot": "seat(1).sea"},
                "do": when("not empty(spot)", _hit(one), one([], ["say Miss"])),
            }
        },
        "scoring": {"points": "me.points + count(s in me.sea where not empty(s))"},
    }
    if hide is by_choice:
        secret = one(True, True, False)
        ruleset["actions"]["hide(boat)"] = {"secret": secret, "with": {"spot": ways}, "do": laying}
    if one(True, False, False):
        on = one("c enters sea", "c leaves sea")
        ruleset["triggers"] = {"count": {"on": on, "do": "me.points += 1"}}
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in ruleset.items())


def _hit(one):
    return one(
        ["say Hit"],
        ["me.points += count(spot)"],
        ["me.points += count(places(top(spot)))"],
        ["me.points += column(zone(first(spot)))"],
        ["turn spot face up"],
        ["turn top(spot) face up", "say Found"],
        [f"show spot{one('', ' to me')}"],
        ["tell name of spot"],
        [f"move {one('spot', 'top(spot)')} to dock"],
        [when("empty(seat(1).sea[a1])", "move top(spot) to seat(1).sea[a1]")],
        [when("count(spot) == 1", "move spot to bottom of spot face up")],
        ["swap first(spot) with first(ship)"],
        ["top(spot).dents += 1", when("any(s.dents == s.length for s in spot)", "say Sunk")],
    )

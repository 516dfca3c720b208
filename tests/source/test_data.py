"""Plain Python data becomes a tree, or is refused with its path."""

from functools import reduce

import pytest

from tablerules.diagnostics import limits
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.source.data import to_data, tree_from_data

CYCLE = []
CYCLE.append(CYCLE)


def test_every_value_becomes_text():
    tree = tree_from_data({1: (True, False, None), "u\u0308": [-2, 1.5, ""]}, "position")
    assert to_data(tree) == {"1": ["true", "false", "none"], "ü": ["-2", "1.5", ""]}
    assert tree["1"].each()[2].span.file.name == "position.1[2]"


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ({"zones": {"deck": {"a"}}}, "position.zones.deck:.* type set"),
        ({(1, 2): 3}, "type tuple"),
        ({1: "a", "1": "b"}, "twice"),
        ([10**5000], "at most"),
        (CYCLE, "contains itself"),
        (reduce(lambda inner, _: [inner], range(100), []), "nested"),
        (reduce(lambda inner, _: [inner] * 10, range(10), []), "parts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_data_is_refused(data, says, monkeypatch):
    monkeypatch.setattr(limits, "YAML_NODES", 1000)
    with pytest.raises(RulesetError, match=says):
        tree_from_data(data, "position")

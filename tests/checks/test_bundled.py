"""What holds for every bundled ruleset. A new one is picked up by itself."""

import re

import pytest

from commands import run
from playing import BUNDLED
from tablerules.source.bundled import bundled_rulesets

pytestmark = pytest.mark.usefixtures("folder")

VARIANTS = {name: path for name, path in bundled_rulesets().items() if "variants" in path.parts[-2]}
HOUSE_RULES = ("hearts-to-100", "limits-neighbours", "forest-shuffle-small")
_NO_RULE = re.compile(r" *(text|name|rule|look|rulings|list|(add |replace )?(examples|list)):")


@pytest.mark.parametrize("name", BUNDLED)
def test_its_examples_pass(name):
    ran = run("test", name)
    assert ran.status == 0, ran.out
    assert "  ok  " in ran.out


@pytest.mark.parametrize("name", BUNDLED)
def test_it_gives_no_warning(name):
    ran = run("validate", name, "--playouts", 1)
    assert ran.out.startswith(f"{name}: ok ("), ran.out


def lines_of_rules(path):
    """Without blanks, comments, prose, looks, card lists and examples."""
    lines, skipped_below = [], None
    for line in path.read_text(encoding="utf-8").split("\n"):
        indent = len(line) - len(line.lstrip())
        if line.strip()[:1] in "#" or (skipped_below is not None and indent > skipped_below):
            continue
        skipped_below = indent if _NO_RULE.match(line) else None
        lines += [line] * (skipped_below is None)
    return lines


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_short(name):
    lines = lines_of_rules(VARIANTS[name])
    assert 1 < len(lines) <= (11 if name in HOUSE_RULES else 25)
    assert max(map(len, lines)) <= 100

import re

import pytest

from commands import run
from docs.pages import page, recipes


@pytest.mark.parametrize(("heading", "text"), recipes(), ids=[one for one, _ in recipes()])
def test_a_recipe_plays_and_its_example_passes(tmp_path, heading, text):
    path = tmp_path / "recipe.yaml"
    path.write_text(text, encoding="utf-8")
    checked, tested = run("validate", path, "--playouts", 2), run("test", path)
    assert not re.findall(r"\[([a-z-]+)\]:", checked.out), checked.out
    assert (checked.status, tested.status) == (0, 0), tested.out
    assert "  ok  " in tested.out
    assert f"| [{heading}](#" in page("cookbook")

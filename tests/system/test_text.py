import pytest

from tablerules.system.text import wrapped


@pytest.mark.parametrize(
    ("text", "layout", "lines"),
    [
        ("one two three four", (9,), ["one two", "three", "four"]),
        ("one two three four", (10, 1, 2), [" one two", "   three", "   four"]),
        ("桜桜桜 梅梅 松", (8,), ["桜桜桜", "梅梅 松"]),
        ("well-known unbreakable", (10, 0, 2), ["well-known", "  unbreaka", "  ble"]),
        ("[red] \x1b[2J", (40,), [r"[red] \x1b[2J"]),
    ],
)
def test_text_is_wrapped_by_cells_and_stays_text(text, layout, lines):
    assert wrapped(text, *layout).split("\n") == lines

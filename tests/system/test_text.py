import sys

import pytest

from tablerules.system.text import wrapped
from tablerules.terminal.plain.console import say


@pytest.mark.parametrize(
    ("text", "layout", "lines"),
    [
        ("one two three four", (9,), ["one two", "three", "four"]),
        ("one two three four", (10, 1, 2), [" one two", "   three", "   four"]),
        ("桜桜桜 梅梅 松", (8,), ["桜桜桜", "梅梅 松"]),
        ("well-known unbreakable", (10, 0, 2), ["well-known", "  unbreaka", "  ble"]),
        ("abcdefgh four ab", (4,), ["abcd", "efgh", "four", "ab"]),
        ("abcdefgh ab", (4,), ["abcd", "efgh", "ab"]),
        ("", (4,), [""]),
        ("[red] \x1b[2J", (40,), [r"[red] \x1b[2J"]),
    ],
)
def test_text_is_wrapped_by_cells_and_stays_text(text, layout, lines):
    assert wrapped(text, *layout).split("\n") == lines


def test_the_plain_terminal_counts_cells_and_not_characters(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    say(f"  {'桜' * 10} {'梅' * 10}")
    assert capsys.readouterr().out == f"  {'桜' * 10}\n      {'梅' * 10}\n"

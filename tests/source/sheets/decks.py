"""Loads a small game around a card list, and says what came of it."""

from pathlib import Path

from commands import run
from source.helpers import game, write
from tablerules import RulesetError, load
from tablerules.game.internals import rules_of
from tablerules.model.types import FIRST_FIELD


def ruleset(sheet, fields="name: text, points: number", keys="", how="", more="", file="cards.csv"):
    """Writes both into the working directory. `how` goes into `from`, and `keys` beside it."""
    if sheet is not None:
        write(Path(), file, sheet)
    cards = f"cards:\n  card:\n    from: {{file: {file}, {how}}}\n    fields: {{{fields}}}"
    return write(Path(), "game.yaml", game(f"{cards}\n    {keys}\n{more}"))


def deck(path, **options):
    """Each different card as its copies and its fields. There must be no warning."""
    loaded = load(path, options=options)
    assert loaded.warnings == [], "\n".join(map(str, loaded.warnings))
    return cards_of(loaded)


def cards_of(loaded):
    return [
        (len(one.copies), *one.looks[-1].record[FIRST_FIELD:]) for one in rules_of(loaded).kinds
    ]


def reported(path, **options):
    try:
        return load(path, options=options).warnings
    except RulesetError as error:
        return error.diagnostics


def only(path, code, **options):
    found = reported(path, **options)
    assert [one.code for one in found] == [code], "\n".join(map(str, found))
    return found[0]


def refused(path, code="doubtful-sheet"):
    found = only(path, code)
    assert found.severity == "error"
    return found


def assuming(path):
    """The deck, and what was assumed on the way to it."""
    loaded = load(path)
    assert {one.code for one in loaded.warnings} == {"assumed"}
    return cards_of(loaded), loaded.warnings


def keys_in(hint):
    """What a hint says to write into `from`."""
    return hint.partition("{file: ")[2].partition(", ")[2].partition("}")[0]


def drafted(file="cards.csv"):
    """The deck that `new --from` makes of a sheet."""
    Path("new.yaml").unlink(missing_ok=True)
    ran = run("new", "new", "--from", file)
    assert ran.status == 0, ran.err
    return deck("new.yaml")

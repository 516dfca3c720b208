"""Checks a ruleset as deeply as it can: by loading it, by setting it up, and by playing it."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from tablerules.checks.setups import Findings, Setups
from tablerules.checks.unmatched_values import unmatched_values
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.catalogue import CANNOT_BE_LOST
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, in_order
from tablerules.game.game import Game
from tablerules.model.rules import Rules
from tablerules.source.files import Files
from tablerules.source.ruleset_source import read_ruleset


class Validation(NamedTuple):
    diagnostics: list[Diagnostic]
    players: range = range(0)  # the counts that were checked
    games: int = 0
    game: Game | None = None  # at its usual player count, if it loads and reads a sheet
    cards_vary: bool = False  # with the player count
    slow_because: str | None = None  # why the fast engine could not be used


def validate(
    reference: str,
    players: int | None = None,
    options: Mapping[str, str] | None = None,
    playouts: int | None = None,
    seed: int = 0,
    files: Files | None = None,
) -> Validation:
    """`playouts` is the number of trial games for each player count."""
    found: list[Diagnostic] = []
    try:
        source = read_ruleset(reference, files)
        found += source.examples()[1]
        setups = Setups(source, players, options or {})
    except RulesetError as error:
        return Validation(in_order(found + error.diagnostics))
    return _validation(setups, found, players, playouts, seed)


def without_trials(setups: Setups) -> list[Diagnostic]:
    """Find all that `validate` finds in a ruleset that loads, short of playing it."""
    return _validation(setups, [*setups.source.examples()[1]], None, 0, 0).diagnostics


def warnings(setups: Setups) -> list[Diagnostic]:
    """Collect what one load tells of a ruleset that has no error."""
    game = setups.first.game
    looks = Presentation(setups.first).warnings
    return [*game.warnings, *_never_matching(setups), *looks]


def _validation(
    setups: Setups, found: list[Diagnostic], players: int | None, playouts: int | None, seed: int
) -> Validation:
    game = setups.first.game
    counts = game.player_range if players is None else range(players, players + 1)
    found += warnings(setups)
    in_play = Findings(setups)
    playable = [number for number in counts if _can_set_up(setups, number, seed, in_play)]
    games, slow_because = 0, None
    if playable:
        found += _never_lost(setups.at(playable[0]))
    if playable and playouts != 0:
        from tablerules.checks.trials import Trials  # A check without them should start quickly.

        trials = Trials(setups, seed, in_play)
        found += trials.play(playable, playouts)
        games, slow_because = trials.games, trials.slow_because
    vary = len({_card_count(setups.at(number).rules) for number in playable}) > 1
    listed = game if setups.source.sheets else None
    return Validation(in_order([*found, *in_play]), counts, games, listed, vary, slow_because)


def _can_set_up(setups: Setups, players: int, seed: int, findings: Findings) -> bool:
    try:
        setups.at(players).game.start(seed)
    except RulesetError as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        findings.note(errors, players, playouts=0, seed=seed)
        return False
    return True


def _card_count(rules: Rules) -> int:
    return sum(len(kind.copies) - kind.spares for kind in rules.kinds)


def _never_lost(compiled: Compiled) -> Iterable[Diagnostic]:
    rules, tree = compiled.rules, compiled.source.tree
    if rules.has_one_side and not any(ending.result for ending in compiled.checked.endings):
        alone = rules.players == 1
        message = f"{'a player alone' if alone else 'the only team'} wins whatever the score is"
        hints = [
            "set a goal, as in `endings: {made_it: {if: CONDITION, result: win}}`",
            "if only the score counts, write `endings: {finished: {result: win}}`",
        ]
        if alone and len(rules.player_range) > 1 and tree["teams"].word() != "1":
            solo = "{if: count(players) == 1, result: win, tested: at the end}"
            hints = [f"add the ending `solo: {solo}`, and any goal to its `if`"]
        yield CANNOT_BE_LOST.at(tree["players" if alone else "teams"].span, message, *hints)


def _never_matching(setups: Setups) -> Iterable[Diagnostic]:
    """Find the values that no card has, at any player count and with any option."""
    found = unmatched_values(setups.first)
    others = chain(setups.at_every_count(), setups.with_other_options())
    while found and (other := next(others, None)):
        found = {span: found[span] for span in unmatched_values(other) if span in found}
    return found.values()

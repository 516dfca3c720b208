"""Checks a ruleset as deeply as it can: by loading it, by setting it up, and by playing it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from tablerules.checks.setups import Setups
from tablerules.checks.unmatched_values import unmatched_values
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.catalogue.play_problems import RUNAWAY
from tablerules.diagnostics.catalogue.trial_problems import CANNOT_BE_LOST, NEVER_ENDS
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, has_errors, in_order
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.engine.game import Game
from tablerules.model.rules import Rules
from tablerules.source.files import Files
from tablerules.source.ruleset_source import read_ruleset

# Without a number of playouts, trials go on until one of these is reached.
_USUAL_GAMES = 200  # for each player count
_USUAL_EFFORT = 50_000  # in all, as `TrialGame.effort` counts it


class Verdict(NamedTuple):
    diagnostics: list[Diagnostic]
    players: range = range(0)  # the counts that were checked
    games: int = 0
    game: Game | None = None  # at its usual player count, if it loads and reads a sheet
    cards_vary: bool = False  # with the player count


def validate(
    reference: str,
    players: int | None = None,
    options: Mapping[str, str] | None = None,
    playouts: int | None = None,
    seed: int = 0,
    files: Files | None = None,
) -> Verdict:
    """`playouts` is the number of trial games for each player count."""
    found: list[Diagnostic] = []
    try:
        source = read_ruleset(reference, files)
        found += source.examples()[1]
        setups = Setups(source, players, options or {})
    except RulesetError as error:
        return Verdict(in_order(found + error.diagnostics))
    return _verdict(setups, found, players, playouts, seed)


def without_trials(setups: Setups) -> list[Diagnostic]:
    """All that `validate` finds in a ruleset that loads, short of playing it."""
    return _verdict(setups, [*setups.source.examples()[1]], None, 0, 0).diagnostics


def warnings(setups: Setups) -> list[Diagnostic]:
    """What one load tells of a ruleset that has no error."""
    game = setups.first.game
    looks = Presentation(setups.first).warnings
    return [*game.warnings, *_never_matching(setups), *looks]


def _verdict(
    setups: Setups, found: list[Diagnostic], players: int | None, playouts: int | None, seed: int
) -> Verdict:
    game = setups.first.game
    counts = game.player_range if players is None else range(players, players + 1)
    found += warnings(setups)
    trials = _Trials(setups, seed)
    playable = [number for number in counts if trials.can_set_up(number)]
    found += _never_lost(setups.at(playable[0])) if playable else ()
    if playouts != 0 and playable:
        found += trials.play(playable, playouts)
    vary = len({_card_count(setups.at(number).rules) for number in playable}) > 1
    listed = game if setups.source.sheets else None
    return Verdict(in_order(found + trials.findings()), counts, trials.games, listed, vary)


def _card_count(rules: Rules) -> int:
    return sum(len(kind.copies) for kind in rules.kinds)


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
    """Only those for which no player count and no option brings in the card."""
    found = unmatched_values(setups.first)
    others = chain(setups.at_every_count(), setups.with_other_options())
    while found and (other := next(others, None)):
        found = {span: found[span] for span in unmatched_values(other) if span in found}
    return found.values()


class _Trials:
    """Keeps one finding for each mistake, however many games run into it."""

    def __init__(self, setups: Setups, seed: int) -> None:
        self.setups = setups
        self.seed = seed
        self.games = 0
        self._found: dict[tuple[Span | None, str], tuple[Diagnostic, str, list[int]]] = {}

    def can_set_up(self, players: int) -> bool:
        try:
            self.setups.at(players).game.start(self.seed)
        except RulesetError as error:
            errors = [found for found in error.diagnostics if found.severity == "error"]
            self._note(errors, players, self.setups.command(players, 0, self.seed))
            return False
        return True

    def play(self, counts: list[int], playouts: int | None) -> list[Diagnostic]:
        """Returns the findings about all games together."""
        # Not at the top, as a check without trial games should start quickly.
        from tablerules.checks.trial_games import TrialGame
        from tablerules.checks.unplayable_actions import ActionSearch

        search, effort = ActionSearch(self.setups), 0
        for number in count():
            enough = number >= _USUAL_GAMES or effort >= _USUAL_EFFORT
            if enough if playouts is None else number >= playouts:
                break
            for players in counts:
                trial = TrialGame(self.setups.at(players), self.seed + number)
                for state in trial.states():
                    search.watch(state)
                    trial.look_closely(state)
                self.games += 1
                command = self.setups.command(players, 1, self.seed + number)
                self._note(trial.findings, players, command)
                effort += trial.effort
                # Each further game of such a kind would take long, and say the same.
                if any(one.code in (NEVER_ENDS.code, RUNAWAY.code) for one in trial.findings):
                    return []
        search.games = self.games
        # Games that break off leave actions unseen, which is not another mistake.
        return [] if has_errors(self.findings()) else search.findings()

    def _note(self, findings: list[Diagnostic], players: int, command: str) -> None:
        for found in findings:
            # An endless loop is stopped at whichever of its steps it happens to be in.
            place = None if found.code == RUNAWAY.code else found.span
            counts = self._found.setdefault((place, found.code), (found, command, []))[2]
            if players not in counts:
                counts.append(players)

    def findings(self) -> list[Diagnostic]:
        findings = []
        for found, command, counts in self._found.values():
            hints = [*found.hints, command]
            if len(counts) > 1 or not any(hint.startswith("it happens") for hint in hints):
                noun = "player" if counts == [1] else "players"
                hints.insert(-1, f"seen with {joined(map(str, sorted(counts)))} {noun}")
            findings.append(replace(found, hints=tuple(hints)))
        return findings

"""Checks a ruleset as deeply as it can: by loading it, by setting it up, and by playing it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from tablerules.checks.setups import Setups
from tablerules.checks.unmatched_values import unmatched_values
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.catalogue import CANNOT_BE_LOST, NEVER_ENDS, RUNAWAY
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, has_errors, in_order
from tablerules.diagnostics.limits import INTEGER
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.game.game import Game
from tablerules.model.rules import Rules
from tablerules.source.files import Files
from tablerules.source.ruleset_source import read_ruleset

if TYPE_CHECKING:
    from tablerules.checks.fast_trials import FastTrials
    from tablerules.checks.unplayable_actions import ActionSearch

# The referee plays trials, and looks at them closely, until one of these is reached.
_CLOSE_GAMES = 200  # for each player count
_CLOSE_EFFORT = 25_000  # in all, as `TrialGame.effort` counts it
# Without a number of playouts, the fast engine then goes on until one of these is.
_FAST_GAMES = 10_000  # for each player count that it tries
_FAST_EFFORT = 900_000  # in all
_REPLAYS = 5  # for each player count
_FEW_MORE = 10_000  # effort that is spent sooner than a ruleset is compiled
_LARGEST_FAST_SEED = 2**62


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
) -> Validation:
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
    return Validation(
        in_order(found + trials.findings()), counts, trials.games, listed, vary, trials.slow_because
    )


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
        self.slow_because: str | None = None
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
        from tablerules.checks.unplayable_actions import ActionSearch

        search, number, effort = ActionSearch(self.setups), 0, 0
        while number != playouts and number < _CLOSE_GAMES and effort < _CLOSE_EFFORT:
            for players in counts:
                effort += self._trial(search, players, number)
                self.games += 1
                if self._is_pointless():
                    return []
            number += 1
        if playouts is not None:
            is_worth_it = (playouts - number) * effort > _FEW_MORE * number * len(counts)
            for players in counts:
                self._play_all(search, players, range(number, playouts), is_worth_it)
        elif not has_errors(self.findings()):
            # Each player count is compiled by itself, and the middle ones seldom differ.
            ends = {counts[0], self.setups.first.game.players, counts[-1]}.intersection(counts)
            for players in sorted(ends):
                numbers = range(number, _FAST_GAMES)
                self._play_more(search, players, numbers, _FAST_EFFORT // len(ends))
        search.games = self.games
        # Games that break off leave actions unseen, which is not another mistake.
        return [] if has_errors(self.findings()) else search.findings()

    def _trial(self, search: "ActionSearch", players: int, number: int) -> int:
        """In the referee. Returns its effort."""
        from tablerules.checks.trial_games import TrialGame

        trial = TrialGame(self.setups.at(players), self.seed + number)
        for state in trial.states():
            search.watch(state)
            trial.look_closely(state)
        trial.look_back()
        self._note(trial.findings, players, self.setups.command(players, 1, trial.seed))
        return trial.effort

    def _is_pointless(self) -> bool:
        """Each further game of such a kind would take long, and say the same."""
        return any(code in (NEVER_ENDS.code, RUNAWAY.code) for _, code in self._found)

    def _scout(self, players: int, numbers: range) -> "FastTrials | None":
        from tablerules.checks.fast_trials import FastTrials
        from tablerules.fast.instance import Unavailable

        if (
            not numbers
            or self._is_pointless()
            or self.slow_because
            or abs(self.seed) + numbers.stop > _LARGEST_FAST_SEED
        ):
            return None
        try:
            return FastTrials(self.setups.at(players).game)
        except Unavailable as reason:
            self.slow_because = str(reason)
            return None

    def _play_all(self, search: "ActionSearch", players: int, numbers: range, fast: bool) -> None:
        scout = self._scout(players, numbers) if fast else None
        seeds, played = range(self.seed + numbers.start, self.seed + numbers.stop), 0
        for seed in scout.notable(seeds, INTEGER, search.missing) if scout else seeds:
            if self._is_pointless():
                break
            self._trial(search, players, seed - self.seed)
            played += 1
        self.games += scout.games if scout else played

    def _play_more(self, search: "ActionSearch", players: int, numbers: range, effort: int) -> None:
        if scout := self._scout(players, numbers):
            seeds = range(self.seed + numbers.start, self.seed + numbers.stop)
            replays = _REPLAYS + len(search.missing)
            for seed in islice(scout.notable(seeds, effort, search.missing), replays):
                self._trial(search, players, seed - self.seed)
                if self._is_pointless():
                    break
            self.games += scout.games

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

"""Runs a ruleset's examples: a position, moves, and what should come of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import field, replace

from tablerules.checks.expectations import Difference, Failure, check_expectations
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.catalogue import EXAMPLE_FAILS
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.hints import suggest
from tablerules.engine import log
from tablerules.game.game import State
from tablerules.game.internals import stages_begun, table_of
from tablerules.model.faults import IllegalMove
from tablerules.model.literals import Unreadable, one_line, read_value
from tablerules.model.rules import REFUSALS
from tablerules.model.types import NUMBER, PLAYER, Type
from tablerules.model.vocabulary import normal
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.tree import Node, Scalar

_SEAT = re.compile(r"seat \d+")
_MOVES_SHOWN = 12


@frozen
class ExampleResult:
    name: str
    failures: list[Diagnostic] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)  # the failures that have a result
    state: State | None = None  # after the moves, if it could be started


class Examples:
    """Runs a ruleset's examples. Those with the same players and options share one game."""

    def __init__(self, source: RulesetSource, usual: Compiled | None = None) -> None:
        """`usual` is the game without any settings, if that is loaded already."""
        self.source = source
        tree, self.diagnostics = source.examples()
        self.nodes = {one_line(key.text): node for key, node in tree.pairs()}
        self.games: dict[object, Compiled] = {("",): usual} if usual else {}

    def compiled(self, name: str) -> Compiled:
        """Load the game that an example is played in, or raise RulesetError."""
        node = self.nodes[name]
        players = node["players"].word()
        options = {key.text: value.word() for key, value in node["options"].pairs()}
        setting = players, *options.items()
        if setting not in self.games:
            count = int(players) if players.isdecimal() else None
            self.games[setting] = self._compile(count, options)
        return self.games[setting]

    def _compile(self, players: int | None, options: Mapping[str, str]) -> Compiled:
        return Compiled(self.source, players, options)

    def start(self, name: str) -> State:
        """Set up the example's state before its moves, or raise RulesetError."""
        node, compiled = self.nodes[name], self.compiled(name)
        return compiled.game.start(
            _read(compiled, node["seed"], NUMBER) if node["seed"] else 0,
            position=node["position"] or None,
            chance=[outcome.word() for outcome in node["chance"].each()],
        )

    def run(self, name: str) -> ExampleResult:
        node = self.nodes[name]
        found: list[Failure] = []
        hints: list[str] = []
        state = None
        try:
            compiled, state = self.compiled(name), self.start(name)
            hints += _dealt_over(node, state)
            for step in node["moves"].each():
                found += _step(compiled, state, step)
            found += check_expectations(compiled, state, node["expect"])
            hints += _unfinished(state)
        except RulesetError as error:
            found += error.diagnostics
        failures = [one.failure if isinstance(one, Difference) else one for one in found]
        if failures:
            failures[-1] = replace(failures[-1], hints=(*failures[-1].hints, *hints))
        differences = [one for one in found if isinstance(one, Difference)]
        return ExampleResult(name, failures, differences, state)

    def run_all(self) -> Iterator[ExampleResult]:
        return map(self.run, self.nodes)


class _Shuffles(log.Reader):
    found = False

    def shuffle(self, zone: int, order: log.Cards) -> None:
        self.found = True


def _dealt_over(example: Node, start: State) -> list[str]:
    position, shuffles = example["position"], _Shuffles()
    shuffles.read(table_of(start).log)
    if not (shuffles.found and position["zones"]) or position["phase"]:
        return []
    return ["`play` shuffles before the first move; to start after the deal, give a `phase`"]


def _unfinished(state: State) -> list[str]:
    return [
        f"seat {seat + 1}'s move is not finished: it could go on with {state.moves(seat)[0]}"
        for seat in state.to_move
        if stages_begun(state, seat)
    ]


def _read(compiled: Compiled, node: Node, type_: Type) -> int:
    try:
        return int(read_value(node, type_, compiled.rules))
    except Unreadable as mistake:
        raise RulesetError(mistake.diagnostics) from None


def _step(compiled: Compiled, state: State, step: Node) -> list[Failure]:
    if "expect" in step:
        return check_expectations(compiled, state, step["expect"])
    move, named = step, step["by"]
    for key, value in step.pairs():
        if _SEAT.fullmatch(key.text):
            move, named = value, key
    seat = _read(compiled, named, PLAYER) if named else next(iter(state.to_move), 0)
    if "refused" in step:
        return _misspelt(compiled, step) or _refused(state, seat, step)
    time = _read(compiled, step["after_ms"], NUMBER) if step["after_ms"] else None
    try:
        state.apply(seat, move.word(), time)
    except IllegalMove as refusal:
        moves = state.moves(seat)
        legal = "; ".join(moves[:_MOVES_SHOWN]) + ("; ..." if len(moves) > _MOVES_SHOWN else "")
        hint = f"seat {seat + 1} can play: {legal}" if moves else None
        message = f"this move is refused: {refusal}"
        raise RulesetError([EXAMPLE_FAILS.at(move.span, message, hint)]) from None
    return []


def _misspelt(compiled: Compiled, step: Node) -> list[Failure]:
    """A move that does not exist is always refused, so such an example would test nothing."""
    move, actions = step["refused"], compiled.context.actions
    choices = (key.text for action in actions.values() for key, _ in action.body["with"].pairs())
    known = {normal(word): word for word in (*actions, *choices, *REFUSALS.values())}
    if step["because"] or any(f"{normal(move.word())} ".startswith(f"{word} ") for word in known):
        return []
    first = move.word().partition(" ")[0]
    message = f'no move of this game starts with "{first}"'
    hint = suggest(first, known.values())
    return [EXAMPLE_FAILS.at(move.span, message, hint, "if that is the point, add a `because`")]


def _refused(state: State, seat: int, step: Node) -> list[Failure]:
    move, because = step["refused"], step["because"]
    try:
        state.clone().apply(seat, move.word())
    except IllegalMove as refusal:
        if not isinstance(because, Scalar) or normal(because.text) in normal(str(refusal)):
            return []
        hints = f"expected: {because.text}", f"actual:   {refusal}"
        failure = EXAMPLE_FAILS.at(because.span, "the move is refused for another reason", *hints)
        return [Difference(failure, because, str(refusal), failure.message)]
    return [EXAMPLE_FAILS.at(move.span, "this move should be refused, but it is legal")]

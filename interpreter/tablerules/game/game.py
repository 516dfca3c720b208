"""The public `Game`, a ruleset that is ready to play, and `State`, a game of it in progress."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar

from tablerules.diagnostics.catalogue import BAD_POSITION
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.limits import INTEGER, WORK_PER_MOVE
from tablerules.engine import chance, scores
from tablerules.engine.chance import new_seed
from tablerules.engine.machine import begin, explain, finish, run
from tablerules.engine.memo import Memo
from tablerules.engine.moves.choices import Choice, choices, right_moves
from tablerules.engine.moves.decisions import make_move
from tablerules.engine.moves.refusals import legal_move
from tablerules.engine.position import lay_out
from tablerules.engine.program import Program
from tablerules.engine.scores import Standings
from tablerules.engine.sight import ALL_SEEING, SPECTATOR
from tablerules.engine.table import (
    ACTION,
    EARLIER,
    OFFERS,
    Decision,
    LogEntry,
    Played,
    StartSettings,
    Table,
)
from tablerules.engine.views import ScoreLine, View, ViewBuilder
from tablerules.game.pickles import pack_game, pack_table, unpack_game, unpack_table
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.model.faults import Fault, IllegalMove
from tablerules.model.rules import Asking, Option, Result, Rules
from tablerules.source.data import tree_from_data
from tablerules.source.tree import Node

if TYPE_CHECKING:
    from tablerules.knowledge.events import Event
    from tablerules.knowledge.information_set import InformationSet

Viewer = int | Literal["spectator", "all"]
_VIEWERS = {"spectator": SPECTATOR, "all": ALL_SEEING}
_INDEX = int, SupportsIndex  # the second is slow to test
_JOINING = Lock()  # A bot may think in one thread while a screen draws in another.
Value = TypeVar("Value")
# What a clone shares with its parent: the parent's own past, then its log and its history, each
# with its length at the time. Those lists only ever grow.
_Past = tuple["_Past | None", list[LogEntry], int, list[Any], int]


class Game:
    """A ruleset for one player count and one setting of its options. Made by `load`."""

    def __init__(
        self,
        rules: Rules,
        program: Program,
        from_phase: Callable[[Node], Program],
        warnings: list[Diagnostic],
        recipe: Callable[[], "Game"],
    ) -> None:
        self.warnings = warnings
        self._rules = rules
        self._program = program
        self._from_phase = from_phase
        self._phases: dict[Program, str] = {}  # the programs that positions have begun in
        self._recipe = recipe  # it can be pickled, and makes this game again
        self._fresh = LogOrigin(Table(rules), program.with_setup, fresh=True)

    def __reduce__(self) -> tuple[object, ...]:
        return unpack_game, (pack_game(self, self._recipe),)

    def _program_from(self, phase: str | None) -> Program:
        return self._program if phase is None else self._phase(tree_from_data(phase, "phase"))

    def _phase(self, name: Node) -> Program:
        program = self._from_phase(name)
        self._phases[program] = name.word()
        return program

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def text(self) -> str:
        return self._rules.text

    @property
    def players(self) -> int:
        return self._rules.players

    @property
    def player_range(self) -> range:
        """The player counts that the ruleset allows."""
        return self._rules.player_range

    @property
    def options(self) -> dict[str, Option]:
        return dict(self._rules.options)

    @property
    def lowest_wins(self) -> bool:
        return self._rules.lowest_wins

    @property
    def rulings(self) -> dict[str, str]:
        return dict(self._rules.rulings)

    @property
    def texts(self) -> dict[str, dict[str, str]]:
        """The ruleset's sentences with their values filled in, by section and then by name."""
        return {section: dict(texts) for section, texts in self._rules.texts.items()}

    def start(
        self,
        seed: int | None = None,
        *,
        position: object = None,
        chance: Literal["manual"] | Sequence[object] | None = None,
    ) -> "State":
        """Begin a game. A `position` takes the place of the setup.

        `chance` is "manual", or a list of outcomes to use before the seed takes over.
        """
        table = self._fresh.table.clone()
        if seed is not None and not isinstance(seed, int):
            raise TypeError(f"the seed must be a whole number, not {seed!r}")
        table.seed = new_seed() if seed is None else seed
        if chance == "manual":
            table.manual = True
        elif isinstance(chance, str):
            raise ValueError('chance must be "manual" or a list of outcomes')
        elif chance:
            table.script = tuple(map(str, chance))
            table.start_settings = StartSettings(script=table.script)
        program, origin = self._program, self._fresh
        first = program.with_setup
        if position is not None:
            tree = position if isinstance(position, Node) else tree_from_data(position, "position")
            table.start_settings = StartSettings(tree.span, table.script)
            lay_out(table, tree)
            if tree["phase"]:
                program, table.seeking = self._phase(tree["phase"]), True
            first = program.without_setup
            origin = LogOrigin(table.clone(), first)
        try:
            begin(table, program, first)
        except Fault as fault:
            raise explain(fault, table, program) from None
        if table.seeking:
            raise RulesetError(
                [BAD_POSITION.at(tree["phase"].span, "play never gets to this phase")]
            )
        return State(self, program, table, origin)


@dataclass(frozen=True, slots=True)
class Race:
    tie_ms: int
    limit_ms: int


class State:
    """A game in progress, as `Game.start` makes it. Seats count from 0.

    `over` is only for reading. It is no property, as playouts read it so often.
    """

    __slots__ = (
        *("game", "over"),
        *("_program", "_table", "_origin", "_information_sets", "_past", "_donor"),
    )

    def __init__(self, game: Game, program: Program, table: Table, origin: LogOrigin) -> None:
        self.game = game
        self.over = table.over
        self._program = program
        self._table = table
        self._origin = origin
        self._information_sets: dict[int, InformationSet] = {}
        self._past: _Past | None = None  # Until it is needed, the table holds only what came later.
        # These are an ancestor's information sets, its table, and how far that had come.
        self._donor: tuple[dict[int, InformationSet], Table, _Past] | None = None

    @property
    def to_move(self) -> list[int]:
        """The seats that owe a move: several in a sealed choice or a race, none at chance."""
        return [*self._table.drafts]

    def moves(self, seat: int) -> list[str]:
        """The seat's legal moves for one stage, as their canonical texts."""
        try:
            return [*self._table.drafts[seat][OFFERS]]
        except KeyError:
            self._seat(seat)
            return []

    def apply(self, seat: int, move: str, after_ms: float | None = None) -> None:
        """Make a move. `after_ms` is its time in a race. Raises IllegalMove, changing nothing."""
        table = self._table
        table.fuel = WORK_PER_MOVE
        try:
            draft = table.drafts[seat]
            item = draft[OFFERS][move]
        except (KeyError, TypeError):
            seat = self._seat(seat, IllegalMove)
            return self.apply(seat, legal_move(table, seat, str(move)), after_ms)
        time = None if after_ms is None else self._reaction_time(after_ms)
        table.history.append((seat, move, time))
        try:
            decision: Decision = table.decision  # type: ignore[assignment]
            if draft[ACTION] is None and move in decision.takers:
                following = decision.takers[move](table, seat, item)
            else:
                following = make_move(table, decision, seat, draft, move, time)
            if following >= 0:
                run(table, self._program, following)
        except Fault as fault:
            self._stop(fault)
        self.over = table.over
        return None

    def take_back(self, seat: int) -> None:
        """Undo the latest stage of a move that is not yet whole."""
        table = self._whole_table()
        if not self._begun(self._seat(seat, IllegalMove)):
            raise IllegalMove("There is no unfinished move to take back.")
        table.drafts[seat] = table.drafts[seat][EARLIER][1]
        history = table.history
        for place in reversed(range(len(history))):
            if history[place][0] == seat:
                table.history = history[:place] + history[place + 1 :]  # Clones share the list.
                break

    def choices(self, seat: int) -> list[Choice]:
        """The same moves as `moves`, each with what a screen needs to show it."""
        return self._guarded(lambda: choices(self._table, self._seat(seat)), [])

    @property
    def race(self) -> Race | None:
        """The race that is being run, if the decision is one."""
        decision = self._table.decision
        return Race(*self._table.window) if decision and decision.kind is Asking.RACE else None

    def right_reactions(self, seat: int) -> list[str]:
        """In a race, the moves that would be right: what a reflex aims for."""
        self._seat(seat)
        return self._guarded(lambda: right_moves(self._table, seat), []) if self.race else []

    def chance_outcomes(self) -> list[chance.Outcome]:
        """What chance may give now. Empty unless chance is manual and it is chance's turn."""
        return chance.outcomes(self._table)

    def apply_chance(self, outcome: str) -> None:
        table = self._table
        if table.draw is None:
            raise IllegalMove("It is not chance's turn.")
        try:
            item = chance.matching(table, table.draw, str(outcome))
        except LookupError as reason:
            raise IllegalMove(str(reason)) from None
        table.fuel = WORK_PER_MOVE
        try:
            following = chance.give(table, table.draw, item)
            if following >= 0:
                run(table, self._program, following)
        except Fault as fault:
            self._stop(fault)
        self.over = table.over

    @property
    def scores(self) -> list[int]:
        """Each seat's score as the table stands, secrets included."""
        table, rules = self._table, self._program.scoring
        seats = range(table.rules.players)
        zeros = [0] * len(seats)
        return self._guarded(lambda: [scores.total(table, rules, seat) for seat in seats], zeros)

    def score_lines(self, seat: int) -> list[ScoreLine]:
        """The lines that add up to the seat's score."""
        table, rules = self._table, self._program.scoring
        return self._guarded(lambda: scores.score_lines(table, rules, self._seat(seat)), [])

    def tie_breaks(self, seat: int) -> list[ScoreLine]:
        table, rules = self._table, self._program.tie_breaks
        return self._guarded(lambda: scores.score_lines(table, rules, self._seat(seat)), [])

    @property
    def winners(self) -> list[int]:
        """The seats that have won. There are none until the game is over."""
        return [seat for seat, result in enumerate(self.results) if result == "win"]

    @property
    def results(self) -> list[str]:
        """Each seat's "win", "lose" or "draw". The list is empty until the game is over."""
        return [result.value for result in self._verdict().results]

    @property
    def ending(self) -> str | None:
        """The name of the ruleset's ending with which the game has ended, if there is one."""
        return self._verdict().ending

    def view(self, seat: Viewer, remember: bool = False) -> View:
        """What the seat sees now. `remember` adds the hidden cards that it could know."""
        return self._view(seat, remember, None)

    def _view(self, seat: Viewer, remember: bool, memo: Memo | None) -> View:
        table, viewer = self._table, self._viewer(seat)
        rules = table.rules
        seats = range(rules.players)
        remembered = self._information_set(viewer).known_kinds() if remember else {}
        told = self._information_set(viewer).told() if self._program.tells else {}
        live = None
        if fields := self.game._program.live:  # noqa: SLF001
            from tablerules.knowledge.live_values import live_values  # Few games need it.

            live = live_values(fields, table, viewer)
        projection = ViewBuilder(table, viewer, remembered, told, memo, live)
        scored = table.over or rules.scores_always_shown
        return View(
            seat=viewer if viewer >= 0 else None,
            players=rules.players,
            teams=[rules.team_of(one) for one in seats] if rules.teams else None,
            over=table.over,
            turn=table.whose_turn,
            decision=table.decision.kind.value if table.decision else None,
            asked=list(table.asked) if table.decision else [],
            begun=self._begun(viewer),
            zones=projection.zones(),
            variables=projection.variables(),
            score_lines=[self.score_lines(one) for one in seats] if scored else None,
            winners=self.winners,
            results=self.results,
            ending=self.ending,
        )

    def events(self, seat: Viewer, since: int = 0) -> list["Event"]:
        """What the seat has seen happen, leaving out the first `since` events."""
        return self._information_set(self._viewer(seat)).events()[since:]

    def knowledge(self, seat: int) -> str:
        """All that the seat has seen. Equal for two states just when it cannot tell them apart."""
        known = {
            "events": [event.key() for event in self.events(self._seat(seat))],
            "record": self._information_set(seat).digest(),
            "view": self.view(seat).to_dict(),
        }
        return json.dumps(known, ensure_ascii=False)

    def clone(self) -> "State":
        table, past = self._table, self._past
        twin = State(self.game, self._program, table.clone(False), self._origin)
        twin._past = past = past, table.log, len(table.log), table.history, len(table.history)
        known = self._information_sets
        twin._donor = (known, table, past) if known else self._donor
        return twin

    def _whole_table(self) -> Table:
        """Return the table with its whole log and history."""
        table = self._table
        if self._past is None:
            return table
        with _JOINING:
            past: _Past | None = self._past
            logs, histories = [table.log], [table.history]
            while past:
                past, log, entries, history, moves = past
                logs.append(log[:entries])
                histories.append(history[:moves])
            table.log, table.history, self._past = _joined(logs), _joined(histories), None
        return table

    def _inherit(self) -> None:
        """Take over what the seats of an ancestor know, unless that has gone on since."""
        donor, self._donor = self._donor, None
        if donor and _stands_still(*donor[1:]):
            from tablerules.game.forks import forked  # Checking a ruleset needs none of this.

            table = self._whole_table()
            forks = {viewer: forked(known, table) for viewer, known in [*donor[0].items()]}
            if _stands_still(*donor[1:]):  # Another thread may have played on meanwhile.
                self._information_sets.update(forks)

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "State":
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        game, program = self.game, self._program
        packed = pack_table(game._fresh, program, self._whole_table(), self._origin)
        return _unpickled, (game, game._phases.get(program), packed)

    def sample(self, seat: int, seed: int | None = None, recall: int | None = None) -> "State":
        """A state that the seat cannot tell from this one, with all else dealt anew.

        With `recall`, the seat remembers only the cards seen within that many latest events.
        """
        return self._sample(seat, new_seed() if seed is None else seed, recall, False)

    def _sample(self, seat: int, seed: int, recall: int | None, quick: bool) -> "State":
        if self._table.decision is None and not self.over:
            why = "it is chance's turn" if self._table.draw else "the rules have failed"
            raise ValueError(f"a sample needs a state at a decision, and {why}")
        table, origin = self._information_set(self._seat(seat)).sample(seed, recall, quick)
        table.start_settings = StartSettings(sample=(seat, seed, recall), moves=len(table.history))
        return State(self.game, self._program, table, origin)

    @property
    def exact(self) -> bool:
        """Says whether this is a possible world.

        A sample, and what is played from one, may not be.
        """
        return self._origin.exact

    @property
    def seed(self) -> int:
        return self._table.seed

    @property
    def history(self) -> list[Played]:
        """Every move so far, secret ones included."""
        return [Played(*played) for played in self._whole_table().history]

    @property
    def chance_history(self) -> list[str]:
        """Every outcome so far, as a script for `Game.start(chance=...)`."""
        return chance.script_of(self._whole_table())

    def _verdict(self) -> Standings:
        if not self.over:
            return Standings(None, [])
        drawn = Standings(None, [Result.DRAW] * self._table.rules.players)
        return self._guarded(lambda: scores.verdict(self._table, self._program), drawn)

    def _begun(self, seat: int) -> list[str]:
        table = self._table
        moves: list[str] = []
        draft = table.drafts.get(seat)
        while draft and draft[EARLIER]:
            move, draft = draft[EARLIER]
            moves.insert(0, move)
        return moves

    def _information_set(self, viewer: int) -> "InformationSet":
        self._inherit()
        if viewer not in self._information_sets:
            # Checking a ruleset needs none of this.
            from tablerules.knowledge.information_set import InformationSet

            self._information_sets[viewer] = InformationSet(
                self._whole_table(), self._program, self._origin, viewer
            )
        return self._information_sets[viewer]

    def _viewer(self, seat: Viewer) -> int:
        return _VIEWERS[seat] if seat in ("spectator", "all") else self._seat(seat)

    def _seat(self, seat: object, error: type[ValueError] = ValueError) -> int:
        players = self._table.rules.players
        if not isinstance(seat, _INDEX) or not 0 <= seat.__index__() < players:
            raise error(f"There is no seat {seat!r}: seats count from 0 to {players - 1}.")
        return seat.__index__()

    def _reaction_time(self, after_ms: float) -> int:
        if self.race is None:
            raise IllegalMove("Only a reaction in a race has a time.")
        if not isinstance(after_ms, int | float) or not 0 <= after_ms <= INTEGER // 2:
            raise IllegalMove("A reaction's time is a number of milliseconds, 0 or more.")
        return round(after_ms)

    def _guarded(self, work: Callable[[], Value], if_impossible: Value) -> Value:
        self._table.fuel = WORK_PER_MOVE
        try:
            return work()
        except Fault as fault:
            if not self.exact:
                return if_impossible
            raise explain(fault, self._whole_table(), self._program) from None

    def _stop(self, fault: Fault) -> None:
        """End play after a fault in mid-move. The table can still be looked at.

        The rules need not make sense of an impossible world, so there the game just ends.
        """
        table = self._table
        table.decision, table.drafts, table.draw = None, {}, None
        if self.exact:
            raise explain(fault, self._whole_table(), self._program) from None
        finish(table)


def _stands_still(table: Table, past: _Past) -> bool:
    return table.history is past[3] and (len(table.log), len(table.history)) == (past[2], past[4])


def _joined(parts: list[list[Value]]) -> list[Value]:
    """Join lists of which the latest comes first."""
    whole = parts.pop()
    for part in reversed(parts):
        whole += part
    return whole


def _unpickled(game: Game, phase: str | None, packed: bytes) -> State:
    program = game._program_from(phase)
    return State(game, program, *unpack_table(game._fresh, program, packed))

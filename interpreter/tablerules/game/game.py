"""A ruleset that is ready to play."""

from collections.abc import Callable, Sequence
from typing import Literal

from tablerules.diagnostics.catalogue.play_problems import BAD_POSITION
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.engine.chance import new_seed
from tablerules.engine.machine import begin, explain
from tablerules.engine.position import lay_out
from tablerules.engine.program import Program
from tablerules.engine.table import Beginning, Table
from tablerules.game.pickles import pack_game, unpack_game
from tablerules.game.state import State
from tablerules.knowledge.origin import Origin
from tablerules.model.faults import Fault
from tablerules.model.rules import Option, Rules
from tablerules.source.data import tree_from_data
from tablerules.source.tree import Node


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
        self._fresh = Origin(Table(rules), program.with_setup, fresh=True)

    def __reduce__(self) -> tuple[object, ...]:
        return unpack_game, (pack_game(self),)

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
    ) -> State:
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
            table.beginning = Beginning(script=table.script)
        program, origin = self._program, self._fresh
        first = program.with_setup
        if position is not None:
            tree = position if isinstance(position, Node) else tree_from_data(position, "position")
            table.beginning = Beginning(tree.span, table.script)
            lay_out(table, tree)
            if tree["phase"]:
                program, table.seeking = self._phase(tree["phase"]), True
            first = program.without_setup
            origin = Origin(table.clone(), first)
        try:
            begin(table, program, first)
        except Fault as fault:
            raise explain(fault, table, program) from None
        if table.seeking:
            raise RulesetError(
                [BAD_POSITION.at(tree["phase"].span, "play never gets to this phase")]
            )
        return State(self, program, table, origin)

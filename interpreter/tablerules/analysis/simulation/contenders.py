"""A ruleset with its settings and its bots, ready to be measured."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tablerules.analysis.simulation import DEFAULT_BOT, DEFAULT_MAX_MOVES, BadSeats
from tablerules.bots import Bot, make_bot
from tablerules.compiler.loading import Compiled
from tablerules.diagnostics.catalogue.reading import BAD_SETTING
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import whole
from tablerules.diagnostics.wording import counted, suggest
from tablerules.engine.game import Game
from tablerules.source.editing import bare, with_value
from tablerules.source.ruleset import RulesetSource
from tablerules.source.tree import Node, Scalar
from tablerules.source.writing import to_yaml


@dataclass(frozen=True)
class Seating:
    bots: Sequence[str] = (DEFAULT_BOT,)  # one for each seat, or one for all
    players: int | None = None
    max_moves: int = DEFAULT_MAX_MOVES


@dataclass(frozen=True)
class Setup:
    """All that a worker needs to play: it opens none of the ruleset's files."""

    ruleset: str  # as YAML
    options: tuple[tuple[str, str], ...]
    bots: tuple[str, ...]  # one for each seat
    max_moves: int


class Contender:
    """A setting's name is an option's, or a table's cell as `table.row.column`."""

    def __init__(self, source: RulesetSource, settings: Mapping[str, str], seating: Seating):
        options = {name: value for name, value in settings.items() if "." not in name}
        cells = {_cell(source.tree, name): settings[name] for name in settings if "." in name}
        for cell, value in cells.items():
            source = _with_cell(source, cell, value)
        bots, players = tuple(seating.bots), seating.players
        if len(bots) > 1:
            if players is not None and players != len(bots):
                wanted = counted(players, "player")
                raise BadSeats(f"{len(bots)} bots for {wanted}: name one each, or one for all")
            players = len(bots)
        self.compiled = Compiled(source, players, options)
        self.game = self.compiled.game
        self.settings = dict(settings)
        self.changed_rows = list(dict.fromkeys((table, row) for table, row, _ in cells))
        seats = bots if len(bots) > 1 else bots * self.game.players
        for bot in dict.fromkeys(seats):
            seated_bot(bot, self.game, 0)  # a bot that refuses the ruleset does so before the run
        text = to_yaml(source, examples=False)
        self.setup = Setup(text, tuple(options.items()), seats, seating.max_moves)

    def command(self, seed: int) -> str:
        """The command that shows one game of a run. `play` cannot set a table's cell."""
        setup = self.setup
        words = ["simulate" if self.changed_rows else "play", self.compiled.source.reference]
        words += ["--seats", ",".join(setup.bots)]
        for name, value in self.settings.items():
            words += ["--set", f"{name}={value}"]
        if self.changed_rows:
            words += ["--max-moves", str(setup.max_moves), "--games", "1"]
        return shlex.join(["tablerules", *words, "--seed", str(seed)])


def seated_bot(name: str, game: Game, seed: int) -> Bot:
    try:
        return make_bot(name, game, seed, trusted=True)  # the name is from the command line
    except ValueError as error:
        raise BadSeats(str(error)) from None


def _cell(tree: Node, name: str) -> tuple[str, str, str]:
    def refuse(message: str, hint: str | None) -> RulesetError:
        return RulesetError([BAD_SETTING.at(whole("setting", name), message, hint)])

    def find(what: str, word: str, among: Node) -> None:
        known = [bare(key.text) if what == "column" else key.text for key, _ in among.pairs()]
        if word not in known:
            hint = suggest(word, known) if known else f"this ruleset has no {what}s"
            raise refuse(f'there is no {what} called "{word}"', hint)

    table, _, rest = name.partition(".")
    row, _, column = rest.rpartition(".")
    if not row:
        holders = [key.text for key, node in tree["tables"].pairs() if table in node["rows"]]
        hint = f'did you mean "{holders[0]}.{name}"?' if holders else "write table.row.column"
        raise refuse("this is neither an option nor a table's cell", hint)
    find("table", table, tree["tables"])
    find("row", row, tree["tables"][table]["rows"])
    find("column", column, tree["tables"][table]["columns"])
    return table, row, column


def _with_cell(source: RulesetSource, cell: tuple[str, str, str], value: str) -> RulesetSource:
    def changed(node: Node, key: str, *deeper: str) -> Node:
        if deeper:
            return with_value(node, key, changed(node[key], *deeper))
        return with_value(node, key, Scalar(whole(".".join(cell), value), value))

    table, row, column = cell
    tables = changed(source.tree["tables"], table, "rows", row, column)
    return replace(source, tree=with_value(source.tree, "tables", tables))

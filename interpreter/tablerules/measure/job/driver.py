"""Compiles the job for one ruleset, and runs it."""

from array import array
from collections.abc import Iterator, Set
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablerules.bots.compiled.players import Player
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter
from tablerules.compiler.wasm.build import Build
from tablerules.compiler.wasm.flow_code import TURNS
from tablerules.diagnostics.span import Span
from tablerules.fast import subset
from tablerules.fast.image import Image, filled
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.runtime.table import UNTIMED
from tablerules.fast.subset import F32, I16, Array, Stop
from tablerules.measure.arms import PLAIN, Arm, SeatedBot
from tablerules.measure.job import causes, games, ledger, watchers
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout, plain, what_is
from tablerules.measure.stats.books import Books
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Step

LARGEST_SEED = 2**62
_LONGEST_SCRIPT = 2**22
_MENTIONS = 2**15


def blocks_of(parts: Parts) -> list[list[Step]]:
    """List the blocks of steps of which a playtest notes whether they ever run."""
    return [block for block in parts.blocks() if block]


class Driver:
    """It plays up to `most_games` at a time, and belongs to one thread. Raises Unavailable."""

    def __init__(self, layout: Layout, max_moves: int, most_games: int, has_bots: bool) -> None:
        compiled, seats = layout.compiled, layout.rules.players
        self._layout, parts = layout, Parts(compiled.checked)
        spans = [block[0].span for block in blocks_of(parts)] if layout.is_observed else []
        build = Build(
            compiled.game, watch=watchers.watch(layout, spans) if layout.is_observed else None
        )
        self._entry = games.play_with_bots if has_bots else games.play_at_random
        self._workspace = WorkspaceWriter(build, compiled.game) if has_bots else None
        with build.image.memory.in_use():
            job = _job(build, layout)
            job.max_moves = min(max_moves, 2**54)
            if layout.is_observed:
                self._entry, job.leads = games.play_observed, layout.lead_tracker(job.recorder)
                job.causes = watchers.causes_for(build, layout, job.recorder)
                job.ledger = watchers.ledger_for(build, layout)
                job.roles = watchers.role_tracker(build, layout, job.recorder)
                if layout.opening.has_turns_after:
                    job.turn_counter = build.program.counts[TURNS:][:1]
            self._job: games.Job = _stored(build.image, games.Job, job, {})
        self._engine = engine = build.link([self._entry, *ENTRIES])
        self._players: dict[SeatedBot | None, Player] = {}
        if self._workspace:
            self._workspace.install(engine)
        self._rows = engine.array(Items, most_games * layout.width)
        self._script = engine.array(Array[I16], min(max_moves + 2, _LONGEST_SCRIPT))
        self._counts, self._cells = build.program.counts, engine.array(Array[F32], 0)
        self._counted = [(span, build.program.counted[span]) for span in spans]
        self._books: list[Items] = []
        with engine.memory.in_use():
            filled(self._job, rows=self._rows, script=self._script)
            if layout.is_observed:
                own = self._job.causes
                self._shape = (seats, causes.KINDS, own.subjects)
                self._cells = engine.array(Array[F32], most_games * int(np.prod(self._shape)))
                own.all_cells = self._cells
                own.mentions = engine.array(Array[causes.Mention], _MENTIONS)
                books = self._job.ledger
                self._pools = own.pools
                self._books = [books.counts, books.flows, books.within, books.sold, books.prices]

    def begin(self, arm: Arm, first: int, seeds: range) -> None:
        """Take on the games with these seeds, of which the first has this number in its arm."""
        engine, job = self._engine, self._job
        seatings = [[*map(self._player, arm.bots_in(first + n))] for n in range(len(arm.seatings))]
        adviser = self._player(arm.adviser)
        with engine.memory.in_use():
            for room, players in zip(job.seatings, seatings, strict=False):
                engine.bytes_of(room)[:] = array("q", players).tobytes()
            filled(job, seating_count=len(seatings), adviser=adviser, mode=arm.mode)
            filled(job, first_seed=seeds.start, seed_step=seeds.step, games=len(seeds))
            filled(job, game=0, is_begun=False, reports_stall=self._layout.is_observed)
        blank: list[Any] = [self._rows[: len(seeds) * self._layout.width], self._counts]
        if arm.mode != PLAIN:
            cells = self._cells[: len(seeds) * int(np.prod(self._shape))]
            blank += [cells, self._pools, *self._books]
        for numbers in blank:
            np.frombuffer(engine.bytes_of(numbers), np.uint8)[:] = 0

    def _player(self, bot: SeatedBot | None) -> Player:
        if bot not in self._players:
            if not (bot and bot.preset):
                self._players[bot] = self._engine.record(Player)
            elif self._workspace:
                assert not isinstance(bot.weights, str)
                self._players[bot] = self._workspace.player(bot.preset, bot.weights)
            else:
                self._players[bot] = self._engine.record(Player, **bot.preset.reflex._asdict())
        return self._players[bot]

    def stops(self) -> Iterator[tuple[int, list[int], int]]:
        """Play the games. Yield each at which the job returns, the script of its moves, and why.

        The job then leaves it for the next game, unless `react` hands in a reaction.
        """
        engine, job = self._engine, self._job
        while True:
            try:
                outcome = engine.call(self._entry, job)
            except Stop:  # The machine's own stack has run out.
                outcome = games.GIVEN_UP
            if outcome == games.DONE:
                return
            if outcome == games.PAUSED:
                continue
            with engine.memory.in_use():
                game, moves = job.game, job.recorder.row[r.MOVES]
                job.reaction = NOBODY
            script = engine.bytes_of(self._script[: moves + 1]).cast("h").tolist()
            yield game, script, outcome
            with engine.memory.in_use():
                if job.reaction == NOBODY:
                    filled(job, game=game + 1, is_begun=False)

    def react(self, move: int, after_ms: int | None) -> None:
        with self._engine.memory.in_use():
            time = UNTIMED if after_ms is None else after_ms
            filled(self._job, reaction=move, reaction_time=time)

    def rows(self, count: int) -> NDArray[np.int64]:
        """Return the rows of the latest games. They last until the next `begin`."""
        words = np.frombuffer(self._engine.bytes_of(self._rows), np.int64)
        return words.reshape(-1, self._layout.width)[:count]

    def causes(self, count: int) -> NDArray[np.float32]:
        """Return their causes, by game, seat, kind and subject."""
        cells = np.frombuffer(self._engine.bytes_of(self._cells), np.float32)
        return cells[: count * int(np.prod(self._shape))].reshape(count, *self._shape)

    def pools(self) -> NDArray[np.int64]:
        """Return for each subject an earlier one that it was shuffled with, plus 1, or else 0."""
        return np.frombuffer(self._engine.bytes_of(self._pools), np.int64).copy()

    def books(self) -> Books:
        counts, flows, within, sold, prices = (
            np.frombuffer(self._engine.bytes_of(one), np.int64).astype(float) for one in self._books
        )
        resources = len(self._layout.accounts.resources)
        return Books(
            counts.reshape(-1, ledger.COUNTS),
            flows.reshape(len(within), resources, ledger.FLOWS),
            within.astype(np.intp) - 1,
            sold,
            prices.reshape(len(sold), resources),
        )

    def blocks_not_run(self, reached: Set[Span]) -> set[int]:
        """Return the places among `blocks_of` of those that none of the latest games came to.

        The referee has `reached` these steps in them.
        """
        counts = self._engine.bytes_of(self._counts).cast("q")
        blocks = enumerate(self._counted)
        return {block for block, (span, place) in blocks if not (counts[place] or span in reached)}


def _stored(image: Image, kind: Any, value: Any, done: dict[int, Any]) -> Any:
    """Write plain objects and lists into the image, as records and arrays of this kind."""

    def fields(record: type, one: SimpleNamespace) -> dict[str, Any]:
        cells = subset.layout(record).fields
        given = ((name, part) for name, part in vars(one).items() if part)  # The image is blank.
        return {name: _stored(image, cells[name][1].type, part, done) for name, part in given}

    if isinstance(value, SimpleNamespace):
        if id(value) not in done:
            done[id(value)] = image.record(kind, **fields(kind, value))
        return done[id(value)]
    if not isinstance(value, list):
        return value
    if not any(value):
        return kind.at(image.room(len(value) * subset.stride(kind)), len(value))
    if subset.is_record(kind.item):
        return image.array(kind, [fields(kind.item, one) for one in value])
    return image.array(kind, [_stored(image, kind.item, one, done) for one in value])


def _job(build: Build, layout: Layout) -> games.Job:
    checked, seats = layout.compiled.checked, layout.rules.players
    actions = [
        layout.action(one.procedure.name, one.procedure.span, [x.local.type for x in one.choices])
        for one in build.program.actions
    ]
    lines = [
        plain(games.ScoreColumns, whole=whole, items=items, what=what_is(score.item))
        for score, (whole, *items) in zip(checked.scoring, layout.lines, strict=True)
    ]
    own = []
    for measure in checked.measures:
        value, total = build.function(measure.value, [measure.me]), layout.own_totals[measure.name]
        for seat in measure.seats(seats):
            column = layout.own[measure.name].start + seat
            own.append(plain(games.OwnMeasure, value=value, seat=seat, column=column, total=total))
    return plain(
        games.Job,
        recorder=layout.recorder(),
        actions=actions,
        lines=lines,
        own=own,
        width=layout.width,
        seatings=[[0] * seats for _ in range(seats)],
        bot_seeds=[0] * seats,
        moves_made=[0] * seats,
    )

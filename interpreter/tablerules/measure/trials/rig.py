"""Sets the playtest's job up for one ruleset, and plays batches of games with it."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.bots.compiled.players import Player
from tablerules.bots.learning.weights import Weights
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter
from tablerules.compiler.loader import Compiled
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.fast.image import Image
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import F32, Array, Stop
from tablerules.measure.run.card_uses import picked_type, zones_in
from tablerules.measure.trials.fast import choices, job, ledger
from tablerules.measure.trials.fast.deals import Deals
from tablerules.measure.trials.fast.leads import MOST_ROUNDS, Leads
from tablerules.measure.trials.subjects import Subjects
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import CheckedAction, Step, Turns
from tablerules.model.rules import NO_FACE
from tablerules.model.types import CardType, FaceOf, ZoneOf

MOST_GAMES = 400  # in a batch
_MENTIONS = 2**15


class Bot(NamedTuple):
    name: str
    weights: Weights | None = None


class Played(NamedTuple):
    rows: NDArray[np.int64]  # one for each game
    ledgers: NDArray[np.float32]  # by game, seat, column and subject
    reached: NDArray[np.bool_]  # for each of `blocks_of`


def blocks_of(compiled: Compiled) -> list[list[Step]]:
    return [block for block in Parts(compiled.checked).blocks() if block]


class Rig:
    """Raises Unavailable."""

    def __init__(self, compiled: Compiled, max_moves: int) -> None:
        rules, self._spans = compiled.rules, [block[0].span for block in blocks_of(compiled)]
        self.rules, self._subjects = rules, Subjects(compiled)
        build = Build(compiled.game, watched=self._spans)
        self._mind = WorkspaceWriter(build, compiled.game)
        image, seats, count = build.image, rules.players, len(self._subjects.listed)
        with image.memory.in_use():
            topics = [self._topic(image, action) for action in build.program.actions]
            actions = image.array(Array[choices.ActionTopic], topics)
            looks = image.array(Array[Items], map(image.items, self._looks()))
            measures = [
                {"value": function, "seat": seat}
                for one in compiled.checked.measures
                for function in [build.function(one.value, [one.me])]
                for seat in one.seats(seats)
            ]
            own = image.array(Array[job.OwnMeasure], measures)
        self._fast = fast = build.link([job.play, *ENTRIES])
        self._mind.install(fast)
        self._players: dict[Bot, Player] = {}
        self._places = [build.program.counted.get(span, 0) for span in self._spans]
        self._counts = build.program.counts or fast.array(Items, 1)
        self._width, self._shape = (
            job.SCORES + 2 * seats + len(measures),
            (seats, ledger.COLUMNS, count),
        )
        self._rows = fast.array(Items, MOST_GAMES * self._width)
        self._cells = fast.array(Array[F32], MOST_GAMES * seats * ledger.COLUMNS * count)
        self._seated = fast.array(Items, seats)
        cells = Array[F32].at(0, seats * ledger.COLUMNS * count)
        notes = fast.record(ledger.Ledger, subjects=count, looks=looks, cells=cells)
        even = fast.array(Array[F32], 2 * MOVES_PER_DECISION)  # its far end is for scribbling
        fast.bytes_of(even)[:] = array("f", [1.0]).tobytes() * len(even)
        has_turns = any(isinstance(step, Turns) for step in Parts(compiled.checked).steps)
        self._job = fast.record(
            job.Job,
            choices=fast.record(
                choices.Choices,
                ledger=notes,
                actions=actions,
                mentions=fast.array(Array[choices.Mention], _MENTIONS),
                offered_in=fast.array(Items, count),
            ),
            deals=fast.record(
                Deals,
                ledger=notes,
                is_mixed=fast.array(Array[bool], sum(len(kind.copies) for kind in rules.kinds)),
            ),
            leads=fast.record(
                Leads,
                scores=fast.array(Items, MOST_ROUNDS * seats),
                leaders=fast.array(Items, MOST_ROUNDS),
                favourites=fast.array(Items, MOST_ROUNDS),
                hopes=fast.array(Items, seats),
            ),
            own=own,
            counts=self._counts,
            has_turns=has_turns and bool(build.program.counts),
            max_moves=min(max_moves, 2**54),
            players=self._seated,
            keys=fast.array(Items, seats),
            moves_made=fast.array(Items, seats),
            even=even,
            rows=self._rows,
            width=self._width,
            cells=self._cells,
        )

    def play(
        self, seeds: range, seatings: Sequence[Sequence[Bot]], manner: int, adviser: Bot
    ) -> Played:
        """The games take the seatings in turn."""
        fast = self._fast
        for bot in {adviser, *chain(*seatings)}.difference(self._players):
            self._players[bot] = self._mind.player(*bot)
        seated = [array("q", map(self._players.__getitem__, one)).tobytes() for one in seatings]
        for numbers in (self._rows, self._cells, self._counts):
            np.frombuffer(fast.bytes_of(numbers), np.uint8)[:] = 0
        with fast.memory.in_use():
            self._job.manner, self._job.adviser = manner, self._players[adviser]
        for game, seed in enumerate(seeds):
            fast.bytes_of(self._seated)[:] = seated[game % len(seated)]
            with suppress(Stop):
                fast.call(job.play, self._job, game, seed)
        rows = np.frombuffer(fast.bytes_of(self._rows), np.int64).reshape(MOST_GAMES, self._width)
        cells = np.frombuffer(fast.bytes_of(self._cells), np.float32)
        counts = np.frombuffer(fast.bytes_of(self._counts), np.int64)
        return Played(
            rows[: len(seeds)].copy(),
            cells.reshape(MOST_GAMES, *self._shape)[: len(seeds)].copy(),
            np.array([not place or counts[place] > 0 for place in self._places], bool),
        )

    def _looks(self) -> Iterator[list[int]]:
        for number, kind in enumerate(self.rules.kinds):
            for face in range(NO_FACE, len(kind.looks) - 1):
                yield self._subjects.of_look(number, face)

    def _topic(self, image: Image, action: CheckedAction) -> dict[str, int]:
        subjects, stages = self._subjects, list[dict[str, int]]()
        handling = subjects.handling(action)
        for place, choice in enumerate(action.choices):
            type_, values = picked_type(choice), subjects.of_values(action, place)
            what, gives_up = choices.NOTHING_JUDGED, subjects.gives_up(action, place)
            if handling.roles[place] and zones_in(choice.source):
                what = choices.CARDS if isinstance(type_, CardType) else choices.FACES
            elif isinstance(type_, FaceOf) and stages and stages[-1]["what"] == choices.CARDS:
                what, gives_up = choices.FACES, bool(stages[-1]["gives_up"])
                earlier = action.choices[place - 1]
                if not (earlier.size or earlier.sets or choice.size or choice.sets):
                    stages[-1]["what"] = choices.FACED_CARDS
            elif isinstance(type_, ZoneOf) and handling.supplies & zones_in(choice.source):
                what = choices.PILES
            stages.append(
                {
                    "what": choices.VALUES if values else what,
                    "gives_up": gives_up,
                    "values": image.items(NOBODY if one is None else one for one in values),
                    "are_gains": bool(handling.supplies),
                }
            )
        subject = subjects.of_action(action)
        return {
            "subject": NOBODY if subject is None else subject,
            "stages": image.array(Array[choices.StageTopic], stages),
        }

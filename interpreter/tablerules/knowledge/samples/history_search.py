"""A local search for a whole history that the seat could have been watching.

A `History` gives every card a route, and a seed to each pick and move that the seat did not see.
The rules then play it. Where the seat would have seen something else, a part of it is changed, and
the change is kept if the game gets at least as far.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, product
from math import inf
from random import Random
from typing import Any, NamedTuple

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.occupancy import cards_on, places_of, set_places
from tablerules.engine.program import Program
from tablerules.engine.seen_values import seen_value
from tablerules.engine.sight import ALL_SEEING, sees
from tablerules.engine.table import Stage, Table
from tablerules.knowledge.events import SetEvent
from tablerules.knowledge.observations import (
    Acted,
    Handled,
    Mixed,
    ObservationHistory,
    Shuffled,
    TaggedTable,
    Taken,
)
from tablerules.knowledge.samples.approximation import SecretValues
from tablerules.knowledge.samples.candidates import (
    CandidateMoves,
    Expected,
    WholeMove,
    fitting_actions,
)
from tablerules.knowledge.samples.clues import Clue, by_clue, by_places
from tablerules.knowledge.samples.deal import dealt, one_of, shuffled
from tablerules.knowledge.samples.layouts import LayoutSearch, pieces_in, scatter
from tablerules.knowledge.samples.place_facts import (
    PlaceFacts,
    Replay,
    has_secret_move,
    hidden_on_boards,
)
from tablerules.knowledge.samples.routes import START, RouteMap, Routes
from tablerules.knowledge.samples.step_replay import MismatchError, StepReplay, StepStart, play_own
from tablerules.knowledge.secret_reads import Key, Reads, ReadTracker
from tablerules.model.boards import Places
from tablerules.model.faults import Fault
from tablerules.model.types import CardType, FaceOf, Type

_MOVES_TRIED = 12  # of those that fit what was seen of a step's moves
# So many changes may get no further before a new history is begun, for each step that one with
# choices has got through. It grows by half each time.
_PATIENCE = 12
_REDEALS = 25  # of the cards that a failed step looked at, which only that step is played for
_LAYOUT_SHARE = 0.85  # of the changes after a step that went by secret places

ChoiceKey = tuple[int, int]  # a step, and which of its unseen choices


class HiddenChoice(NamedTuple):
    """How one unseen choice is made."""

    seed: float
    clue: Clue = ()  # values that may be those of the right item
    face: int | None = None  # that a die turned out to show


@dataclass(slots=True)
class History:
    """A candidate for all that the seat did not see, and how far the game got with it."""

    routes: Routes
    hidden: dict[ChoiceKey, HiddenChoice] = field(default_factory=dict)
    # By step: the places on which its unseen choices are to lay cards.
    layout: dict[int, dict[int, Places]] = field(default_factory=dict)
    # What came of it:
    scenes: list[TaggedTable] = field(default_factory=list)  # before each step that was reached
    choices: list[ChoiceKey] = field(default_factory=list)  # those with more than one way to go
    progress: float = 0.0  # within the last of those steps
    clue: Clue = ()
    blamed: list[int] | None = None  # cards, if that step went by secret places
    wanted_faces: dict[int, int] = field(default_factory=dict)
    rolls: dict[ChoiceKey, int] = field(default_factory=dict)  # which die each rolled
    found: bool = False

    @property
    def reach(self) -> tuple[bool, int, float]:
        return self.found, len(self.scenes), self.progress

    def choice(self, key: ChoiceKey, random: Random) -> HiddenChoice:
        if key not in self.hidden:
            self.hidden[key] = HiddenChoice(random.random())
        return self.hidden[key]


class HistorySearch:
    def __init__(
        self,
        program: Program,
        record: ObservationHistory,
        secrets: SecretValues,
        facts: PlaceFacts,
        random: Random,
    ) -> None:
        self._program, self._record, self._secrets, self._random = program, record, secrets, random
        self._facts, self._steps_left = facts, 0
        kinds = record.start.scene.table.rules.zone_kinds.values()
        self._has_secret_places = any(kind.store for kind in kinds)

    def run(self, maps: Sequence[RouteMap], steps: int) -> History:
        """Gives the history that got furthest within so many steps. The maps take turns."""
        self._steps_left, patience, tries = steps, float(_PATIENCE), 0
        best = history = self._played(History(Routes(maps[0], self._random)), 0)
        stalled = 0
        while not best.found and self._steps_left > 0:
            if stalled > patience * (1 + len(history.scenes) if history.choices else 1):
                tries, stalled, patience = tries + 1, 0, patience * 1.5
                self._facts.misfits.clear()
                history = self._played(History(Routes(maps[tries % len(maps)], self._random)), 0)
            else:
                changed = self._changed(history)
                stalled = 0 if changed.reach > history.reach else stalled + 1
                history = changed if changed.reach >= history.reach else history
            best = history if history.reach >= best.reach else best
        return best

    def _played(self, history: History, first: int) -> History:
        record = self._record
        history.choices = [key for key in history.choices if key[0] < first] if first else []
        history.rolls = {key: die for key, die in history.rolls.items() if key[0] < first}
        history.scenes = history.scenes[: first + 1] if first else [self._opening(history)]
        for number in range(first, len(record.steps)):
            replay = self._replay_step(history, number, history.scenes[-1])
            if replay is None or not replay.passed or replay.stuck:
                history.progress = replay.progress if replay else -1
                history.clue = replay.clue if replay else ()
                history.wanted_faces = replay.wanted_faces if replay else {}
                history.blamed = self._blamed(history) if self._has_secret_places else None
                return history
            history.scenes.append(replay.scene)
        history.progress, history.found, history.blamed = 0, False, None
        with suppress(MismatchError, Fault):
            table = history.scenes[-1].table.clone()
            history.found = not play_own(table, self._program, record.viewer, record.pending)
        return history

    def _opening(self, history: History) -> TaggedTable:
        start = self._record.start
        if not start.notes and not start.blanks:
            return start.scene
        scene = _as_routed(history.routes, 0, start.scene)
        table, viewer = scene.table, self._record.viewer
        unplaced = hidden_on_boards(table, viewer)
        for slot in start.blanks:
            history.choices.append((START, slot))
            seed = history.choice((START, slot), self._random).seed
            table.values[slot] = self._secrets.value(table, slot, Random(seed))
        if unplaced and START not in history.layout:

            def shape(card: int) -> Places:
                return self._secrets.shape(table, card, table.kinds[card])

            scatter(table, viewer, shape, self._facts, range(0), self._random)
            history.layout[START] = {card: places_of(table, card) for card in unplaced}
        for card, places in history.layout.get(START, {}).items():
            set_places(table, card, places)
        return scene

    def _replay_step(
        self,
        history: History,
        number: int,
        scene: TaggedTable,
        reads: Reads | None = None,
        prepare: Callable[[Table], None] | None = None,
    ) -> StepReplay | None:
        """Plays a step with the first moves that fit, or else with those that get furthest."""
        best, table = None, scene.table.clone()
        table.fuel = WORK_PER_MOVE
        keys: dict[int, Key] = {}
        if reads is not None:
            viewer = self._record.viewer
            keys = {c: c for c in range(len(table.kinds)) if not sees(table, viewer, c)}
            ReadTracker(table, keys, reads)
        start = StepStart(self._program, self._record, number, scene)
        chance = _StepChoices(start, history, self._random)
        self._steps_left -= 1
        for tried, moves in enumerate(chance.moves(table)):
            self._steps_left -= bool(tried)
            chance.picks = 0
            replay = StepReplay(start, chance)
            if prepare:
                prepare(replay.table)
            replay.play(moves, None if reads is None else ReadTracker(replay.table, keys, reads))
            if replay.passed and not replay.stuck:
                if not chance.still_to_lay(replay.table):
                    return replay
                replay.progress = inf  # It will do if no move lays the cards as wanted.
            if best is None or replay.progress > best.progress:
                best = replay
        return best

    def _changed(self, history: History) -> History:
        random, choices = self._random, history.choices
        twin = replace(history, hidden=history.hidden.copy(), layout=history.layout.copy())
        is_laid_anew = history.blamed is not None and random.random() < _LAYOUT_SHARE
        if is_laid_anew and (first := self._lay_anew(twin)) is not None:
            return self._played(twin, first)
        latest = {die: key for key, die in history.rolls.items() if die in history.wanted_faces}
        if latest and random.random() < 0.9:
            for die, key in latest.items():
                twin.hidden[key] = HiddenChoice(random.random(), face=history.wanted_faces[die])
            return self._played(twin, min(latest.values())[0])
        if random.random() < (0.3 if choices else 1):
            twin.routes = history.routes.copy()
            if self._redeal(twin) or self._trade(twin.routes, len(history.scenes) - 1):
                return self._played(twin, 0)
        if not choices:
            self._steps_left -= 1
            return history
        # A secret that has just come out was most likely made lately, and with others.
        steps = sorted({step for step, _ in choices}, reverse=True)
        step = steps[0]
        if random.random() >= 0.5:
            step = steps[int((len(steps) + 1) ** random.random()) - 1]
        keys = [one_of([key for key in choices if key[0] == step], random)]
        while random.random() < 0.2:
            keys.append(one_of([key for key in choices if key[0] >= step], random))
        for key in keys:
            clue = history.clue if random.random() < 0.3 else ()
            twin.hidden[key] = HiddenChoice(random.random(), clue)
            twin.layout.pop(key[0], None)
        return self._played(twin, max(0, min(keys)[0]))

    def _trial(self, history: History) -> Replay:
        """Gives a way to play single steps that leaves the history, and the steps left, alone."""
        trial = replace(history, hidden=history.hidden.copy(), layout={}, choices=[], rolls={})

        def replay(
            number: int, scene: TaggedTable, prepare: Callable[[Table], None]
        ) -> StepReplay | None:
            left = self._steps_left
            played = self._replay_step(trial, number, scene, prepare=prepare)
            self._steps_left = left
            return played

        return replay

    def _blamed(self, history: History) -> list[int] | None:
        self._facts.survey(self._trial(history), history.scenes)
        return self._facts.blame(self._trial(history), len(history.scenes) - 1, history.scenes[-1])

    def _lay_anew(self, history: History) -> int | None:
        """Gives the history a layout that fits the facts, and says from which step it differs."""
        record, failed, random = self._record, len(history.scenes) - 1, self._random
        pieces = pieces_in(history.scenes, record.viewer)
        if not pieces:
            return None
        # A later secret move may lay pieces that this history has not come to.
        later = (
            n for n in range(failed + 1, len(record.steps)) if has_secret_move(record.steps[n])
        )
        steps, rules = range(next(later, len(record.steps))), history.scenes[0].table.rules
        loose = [one for one in pieces if one.card in (history.blamed or ()) and one.last == inf]
        if not loose or random.random() < 0.3:
            loose.append(one_of(pieces, random))
        layout = LayoutSearch(rules, pieces, self._facts, steps, random).run(loose, {}) or {}
        moved = [piece for piece, places in layout.items() if set(places) != set(piece.places)]
        if not moved:
            self._steps_left -= 1
            return None
        history.layout = {}
        for piece in pieces:
            history.layout.setdefault(piece.first - 1, {})[piece.card] = layout[piece]
        return max(0, min(piece.first for piece in moved) - 1)

    def _trade(self, routes: Routes, number: int) -> bool:
        """Changes any one card's route up to this step, where nothing says which is to blame."""
        ends = (legs.stop for (step, _), legs in routes.map.after.items() if step <= number)
        legs = range(len(routes.map.sets.kind_of), max(ends, default=0))
        return any(routes.exchange(leg, -1) for leg in shuffled(legs, self._random)[:_REDEALS])

    def _redeal(self, history: History) -> bool:
        """Changes the hidden cards that the failed step reads, until it goes as it did."""
        number, scene, routes = len(history.scenes) - 1, history.scenes[-1], history.routes
        if number == len(self._record.steps) or self._random.random() < 0.2:
            return False
        reads: Reads = {}
        attempt = replace(history, choices=[], rolls={})
        self._replay_step(attempt, number, scene, reads)
        before, changed = routes.map.before[number], False
        for _ in range(_REDEALS):
            cards = [card for card in range(len(scene.tags)) if card in reads]
            if not cards or self._steps_left < 0:
                break
            one = one_of(cards, self._random)
            face, slot = one_of(sorted(reads[one]), self._random)
            alike = scene.table.rules.kinds[scene.table.kinds[one]].type.tokens
            legs = [before[scene.tags[card]] for card in cards if card in alike]
            if not self._reassign(routes, shuffled(legs, self._random), face, slot):
                continue
            changed = True
            replay = self._replay_step(attempt, number, _as_routed(routes, number, scene), reads)
            if replay and (replay.passed or replay.progress > history.progress):
                break
        return changed

    def _reassign(self, routes: Routes, legs: list[int], face: int, slot: int) -> bool:
        """Tries what rules often ask for: one card, none of a sort, or sets of equal cards."""
        sets, random = routes.map.sets, self._random
        way = random.random()
        if way < 0.3:
            return any(routes.exchange(leg, -1) for leg in legs)
        sorts = sets.by_fields(routes.kind_on(legs[0]), face, (slot,))
        sort, changed = one_of(sorts, random), False
        for place, leg in enumerate(legs):
            if way > 0.55 and place and place % (3 if way > 0.75 else 4) == 0:
                sort = one_of(sorts, random)
            wanted = sort if way > 0.55 else ~sort
            if not wanted >> routes.card_on[leg] & 1:
                changed |= routes.exchange(leg, wanted)
        return changed


class _StepChoices:
    """Makes the unseen choices of one step as a history says."""

    def __init__(self, start: StepStart, history: History, random: Random) -> None:
        self._start, self._history, self._random = start, history, random
        self._number, self._step = start.number, start.step
        self.picks = 0
        self._drawn: Counter[tuple[StepReplay, int]] = Counter()

    def _choice(self, which: int) -> HiddenChoice:
        key = self._number, which
        if key not in self._history.choices[-len(self._step.notes) - self.picks - 1 :]:
            self._history.choices.append(key)
        return self._history.choice(key, self._random)

    def still_to_lay(self, table: Table) -> list[Places]:
        """Lists the places that the history wants covered in this step, and that are not yet."""
        return [
            places
            for places in self._history.layout.get(self._number, {}).values()
            if not any({*places_of(table, c)} == {*places} for c in cards_on(table, places[0]))
        ]

    def moves(self, table: Table) -> Iterator[tuple[WholeMove, ...]]:
        """Gives the other seats' moves, in the order in which to try them."""
        acts = self._start.others_moves
        with suppress(Fault):
            if len(acts) == 1:
                yield from ((move,) for move in islice(self._of(table, acts[0]), _MOVES_TRIED))
            else:
                each = [list(islice(self._of(table, acted), 2)) for acted in acts]
                yield from islice(product(*each), 2)

    def _of(self, table: Table, acted: Acted) -> Iterator[WholeMove]:
        @cache  # a move counts as a choice only once it needs a random number
        def seeded() -> tuple[Random, Clue]:
            seed, clue, _ = self._choice(-1 - acted.seat)
            return Random(seed), clue

        def likely(stage: Stage, items: Sequence[Any]) -> tuple[list[Any], int]:
            fitting = expected.likely(stage, items)
            if fitting is None:
                return any_one(stage, items)
            if acted.action is None or (len(fitting) > 1 and isinstance(stage.type, FaceOf)):
                fitting = shuffled(fitting, seeded()[0])
            return fitting, len(fitting)

        def any_one(stage: Stage, items: Sequence[Any]) -> tuple[list[Any], int]:
            if len(items) < (1 if stage.size else 2):
                return [*items], 0
            random, clue = seeded()
            count = int(random.random() * (len(items) + 1))
            ordered = by_clue(table, stage.type, shuffled(items, random), clue)
            return by_places(table.rules, stage.type, ordered, self.still_to_lay(table)), count

        expected, places = self._expected(table, acted), fitting_actions(table, acted)
        if len(places) > 1:
            places = shuffled(places, seeded()[0])
        viewer = self._start.record.viewer
        if expected.cards and (acted.action or seeded()[0].random() < 0.75):
            likeliest = CandidateMoves(table, viewer, likely).of(acted, places)
            yield from islice(likeliest, _MOVES_TRIED // 2)
        yield from CandidateMoves(table, viewer, any_one).of(acted, places)

    def _expected(self, table: Table, acted: Acted) -> Expected:
        routes, expected = self._history.routes, Expected(table, self._step)
        token_of = {tag: token for token, tag in enumerate(self._start.scene.tags)}
        for place, note in enumerate(self._step.notes):
            if type(note) is Taken:
                # Of equal copies, a move takes the last.
                group = sorted(
                    map(token_of.__getitem__, note.tags),
                    key=lambda card: -table.zones[table.where[card]].index(card),
                )
                legs = routes.map.after[self._number, place][: len(note.kinds)]
                for tag, kind in zip(note.tags, map(routes.kind_on, legs), strict=False):
                    fitting = [
                        c for c in group if table.kinds[c] == kind and c not in expected.cards
                    ]
                    if fitting:
                        expected.add(fitting[0], place, tag)
            elif type(note) is Handled and acted.action is None:
                lying = (token_of[tag] for tag in note.tags if token_of[tag] not in expected.cards)
                expected.cards += [
                    c for c in lying if table.rules.zones[table.where[c]].kind.ordered
                ]
        return expected

    def arrange(self, replay: StepReplay, cards: list[int], note: Shuffled) -> list[int]:
        """Orders the cards by their routes. If other cards came, the most confined go first."""
        routes, kinds = self._history.routes, replay.table.kinds
        legs = routes.map.after[self._number, replay.place]
        cards = self._copies_mixed(cards, kinds)
        piles: dict[int, list[int]] = {}
        for card in cards:
            piles.setdefault(kinds[card], []).append(card)
        planned = [routes.kind_on(leg) for leg in legs]
        if sorted(planned) == sorted([kinds[card] for card in cards]):
            return [piles[kind].pop() for kind in planned]
        of_kind, placed = routes.map.sets.of_kind, {}
        for leg in sorted(legs, key=lambda leg: routes.leeway(leg).bit_count()):
            left = [kind for kind in (routes.kind_on(leg), *piles) if piles.get(kind)]
            fitting = [kind for kind in left if of_kind[kind] & routes.leeway(leg)] or left
            kind = fitting[0]
            if kind != routes.kind_on(leg):
                kind = one_of(fitting, Random(self._next_choice().seed))
            placed[leg] = piles[kind].pop()
        return [placed[leg] for leg in legs]

    def _copies_mixed(self, cards: list[int], kinds: list[int]) -> list[int]:
        """Shuffles equal copies, which differ where one has variables or is pointed at."""
        if len({kinds[card] for card in cards}) == len(cards):
            return cards
        return shuffled(cards, Random(self._next_choice().seed))

    def _next_choice(self) -> HiddenChoice:
        self.picks += 1
        return self._choice(self.picks)

    def roll(self, sides: Sequence[Any]) -> Any:
        seed, _, face = self._next_choice()
        die = self._history.rolls[self._number, self.picks] = sides[0][0]
        return (die, face) if (die, face) in sides else sides[int(seed * len(sides))]

    def choose(self, replay: StepReplay, type_: Type, items: Sequence[Any]) -> Any:
        table, tags, due = replay.table, replay.tracker.tags, replay.due()
        seed, clue, _ = self._next_choice()
        random = Random(seed)
        if isinstance(type_, CardType) and not clue and isinstance(due, Taken | Mixed):
            # Cards that are picked one after another for one move follow its routes in turn.
            legs = self._history.routes.map.after[self._number, replay.place]
            run = replay, replay.place
            self._drawn[run] += 1
            count = len(due.kinds if isinstance(due, Taken) else due.tags)
            kind = self._history.routes.kind_on(legs[(self._drawn[run] - 1) % count])
            items = [c for c in items if tags[c] in due.tags and table.kinds[c] == kind] or items
        elif isinstance(due, SetEvent) and not clue:  # it may go to a variable of the seat's own
            same = [one for one in items if seen_value(table, ALL_SEEING, type_, one) == due.value]
            items = same if same and random.random() < 0.5 else items
        if wanted := self.still_to_lay(table)[:1]:
            return by_places(table.rules, type_, shuffled(items, random), wanted)[0]
        if clue:
            return by_clue(table, type_, shuffled(items, random), clue)[0]
        return one_of(items, random)


def _as_routed(routes: Routes, number: int, scene: TaggedTable) -> TaggedTable:
    legs = routes.map.before[number]
    cards = [routes.card_on[legs[tag]] for tag in scene.tags]
    return scene._replace(table=dealt(scene.table, cards))

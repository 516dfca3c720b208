"""Sets the job up for one contender, runs it, and reads its sums into a tally."""

from array import array
from collections import Counter
from collections.abc import Iterator
from functools import cache

from tablerules.bots.fallbacks import SKIPPED_RULE
from tablerules.bots.learning.workspace_writer import ENTRIES, WorkspaceWriter
from tablerules.compiler.loader import Compiled
from tablerules.compiler.wasm.build import Build
from tablerules.engine.names import HIDDEN, HIDDEN_FACE, face_words
from tablerules.fast.image import filled
from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import Array, Stop, address_of, fill_bytes, size_of
from tablerules.measure.run.bot_games import FINISHED, TOO_LONG, GameRow, is_itemised
from tablerules.measure.run.card_uses import Way, picked_type
from tablerules.measure.run.contenders import Setup
from tablerules.measure.run.fast import job, plays
from tablerules.measure.run.fast.sums import MOST_GAMES, Measure, Sheet, Sum
from tablerules.measure.run.plays import PlayReader
from tablerules.measure.stats import measures as m
from tablerules.measure.stats import own_measures
from tablerules.measure.stats.tally import Moments, Tally
from tablerules.model.ir.flow import CheckedScore
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.rules import NO_FACE, CardKind
from tablerules.model.types import (
    LABEL,
    PLAYER,
    TEAM,
    CardType,
    Enum,
    FaceOf,
    ListOf,
    Type,
    certain,
)
from tablerules.model.vocabulary import fixed_word

_WORDS_SHARED = 2**20  # at most, for the games of one run of the job
_ONLY_ADDED = (m.OUTRIGHT, m.WINNERS_LINE, m.PLAYED_BY, m.WON_WITH, m.PLAYED_WITH)


class FastGames:
    """Raises Unavailable. The contenders after the first are given the first."""

    def __init__(self, compiled: Compiled, setup: Setup, first: "FastGames | None" = None) -> None:
        self._rules, self._first = compiled.rules, first
        self.numbers: dict[m.Key, int] = dict(first.numbers) if first else {}
        self._endings = [ending.name for ending in compiled.checked.endings]
        self._reader = PlayReader(compiled)
        self._own = own_measures.places_of(compiled)
        self._width = job.VERDICT_PARTS + self._rules.players
        self._width += self._own[-1][1].stop if self._own else 0
        build = Build(compiled.game)
        self._image = image = build.image
        with image.memory.in_use():
            actions = image.array(Array[plays.ActionKeys], map(self._action, build.program.actions))
            looks = image.array(Array[Items], self._looks())
            landings = image.items([0, *map(self._reader.uses.landing, image.zone_kinds)])
            lines = image.array(Array[job.LineKeys], map(self._line, compiled.checked.scoring))
            seats = range(self._rules.players)
            own = [
                {
                    "value": build.function(one.value, [one.me]),
                    "seats": len(one.seats(len(seats))),
                    "key": self._keys((m.OWN, one.name)),
                }
                for one in compiled.checked.measures
            ]
            measures = image.array(Array[job.OwnMeasure], own)
            wins = image.items(self._keys((m.WIN, n), (m.SCORE, n), (m.OUTRIGHT, n)) for n in seats)
            endings = image.items(self._keys((m.ENDING, name)) for name in self._endings)
        nobody_wins = self._keys((m.NOBODY_WINS,), (m.DRAW,))
        tie, length = self._keys((m.TIE,)), self._keys((m.LENGTH,))
        mind = WorkspaceWriter(build, compiled.game) if {*setup.bots} != {"random"} else None
        self._play_on = job.think_on if mind else job.play_on
        self._fast = build.link([self._play_on, job.give_up, *ENTRIES])
        players = self._fast.array(Items, len(seats))
        if mind:
            mind.install(self._fast)
            weights = (None if isinstance(one, str) else one for one in setup.weights)
            pairs = [*zip(setup.bots, weights, strict=True)]
            each = {pair: mind.player(*pair) for pair in dict.fromkeys(pairs)}
            self._fast.bytes_of(players)[:] = array("q", map(each.__getitem__, pairs)).tobytes()
        count = len(self.numbers)
        self.most_games = max(1, min(MOST_GAMES, _WORDS_SHARED // (2 * count + 1)))
        games = first.most_games if first else self.most_games
        cards = sum(len(kind.copies) for kind in self._rules.kinds)
        with self._fast.memory.in_use():
            sheet = self._fast.record(
                Sheet,
                measures=self._fast.array(Array[Measure], count),
                noted=self._fast.array(Items, count + 1),
                **{
                    one: self._fast.array(Array[Sum], count)
                    for one in ("sums", "differences", "baseline")
                },
            )
            for key, number in self.numbers.items():
                sheet.measures[number].is_compared = key[0] not in _ONLY_ADDED
            watcher = self._fast.record(
                plays.Plays,
                sheet=sheet,
                actions=actions,
                looks=looks,
                landings=landings,
                pending=self._fast.array(Array[plays.Pending], cards * len(seats)),
                latest_acts=self._fast.array(Items, len(seats)),
                latest_actions=self._fast.array(Items, len(seats)),
            )
            self._job = self._fast.record(
                job.Job,
                sheet=sheet,
                plays=watcher,
                players=players,
                lines=lines,
                tie=tie,
                length=length,
                nobody_wins=nobody_wins,
                endings=endings,
                wins=wins,
                max_moves=min(setup.max_moves, 2**54),
                keys=self._fast.array(Items, len(seats)),
                moves_made=self._fast.array(Items, len(seats)),
                skips=self._fast.array(Items, games * len(seats)),
                results=self._fast.array(Items, games * self._width),
                width=self._width,
                own=measures,
                shared=self._fast.array(Items, games * (2 * count + 1)),
            )
        self._lengths, self._first_lengths = (
            self._fast.array(Items, games),
            self._fast.array(Items, games),
        )
        self.lengths = array("q")  # of the latest games, or else `job.TOO_LONG` or `GIVEN_UP`
        self.unfinished: dict[int, bool] = {}  # of those, by seed: whether it was given up
        self.shared = b""

    def play(self, seeds: range, tally: Tally, is_compared: bool) -> None:
        """Tallies those that it finishes.

        They are at most the first contender's `most_games`, and that one has just played them.
        """
        record, count = self._job, len(seeds)
        with self._fast.memory.in_use():
            filled(record, seed=seeds.start, seed_step=seeds.step, game=0, moves=-1, shared_end=0)
            record.lengths = self._lengths[:count]
            record.writes_shared = is_compared and not self._first
            if first := self._first:
                record.first_lengths = self._first_lengths[:count]
                self._fast.bytes_of(record.first_lengths)[:] = first.lengths.tobytes()
                self._fast.bytes_of(record.shared)[: len(first.shared)] = first.shared
            is_done = False
            while not is_done:
                try:
                    is_done = self._fast.call(self._play_on, record)
                except Stop:  # the machine's own stack has run out
                    self._fast.call(job.give_up, record)
            self.lengths = array("q", bytes(self._fast.bytes_of(record.lengths)))
            self.shared = bytes(self._fast.bytes_of(record.shared[: record.shared_end]))
            self._take_sums(tally, record.sheet)
            self._take_skips(tally, record.skips[: count * self._rules.players])
        counts = Counter(self.lengths)
        each = zip(seeds, self.lengths, strict=True) if min(counts) < 0 else ()
        self.unfinished = {seed: length == job.GIVEN_UP for seed, length in each if length < 0}
        tally.lengths.update({length: count for length, count in counts.items() if length >= 0})
        tally.finished.count += len(seeds) - len(self.unfinished)
        for row in filter(None, self.rows(seeds)) if self._own else ():
            for key, amount in own_measures.details(self._own, row.own, row.winners):
                tally.extras[key] += amount
        if first:
            tally.differences.count += len(seeds) - len({*self.unfinished, *first.unfinished})

    def rows(self, seeds: range) -> list[GameRow | None]:
        """Of the latest games. None for one that was given up."""
        seats = range(self._rules.players)
        with self._fast.memory.in_use():
            results = self._job.results[: len(seeds) * self._width]
        words = iter(self._fast.bytes_of(results).cast("q").tolist())
        each = zip(seeds, self.lengths, *[words] * self._width, strict=True)
        endings = [*self._endings, None]
        listed = cache(lambda bits: tuple(seat for seat in seats if bits >> seat & 1))
        return [
            GameRow(
                *(seed, FINISHED, length, (*numbers[: len(seats)],), listed(won), listed(drawn)),
                *(endings[ending], (*numbers[len(seats) :],)),
            )
            if length >= 0
            else GameRow(seed, TOO_LONG)
            if length == job.TOO_LONG
            else None
            for seed, length, won, drawn, ending, *numbers in each
        ]

    def _take_skips(self, tally: Tally, skips: Items) -> None:
        """The referee counts those of a game that is given up."""
        counts = self._fast.bytes_of(skips).cast("q").tolist()
        for place, moves in enumerate(counts) if any(counts) else ():
            game, seat = divmod(place, self._rules.players)
            if moves and self.lengths[game] != job.GIVEN_UP:
                tally.fallback_moves[seat, SKIPPED_RULE] += moves
                tally.fallback_games[seat, SKIPPED_RULE] += 1

    def _take_sums(self, tally: Tally, sheet: Sheet) -> None:
        for key, total, squares in self._taken(sheet.sums):
            if key[0] in _ONLY_ADDED:
                tally.extras[key] += total
            else:
                _add(tally.finished, key, total, squares)
        for key, total, squares in self._taken(sheet.differences):
            _add(tally.differences, key, total, squares)
        tally.baseline.update({key: total for key, total, _ in self._taken(sheet.baseline)})

    def _taken(self, sums: Array[Sum]) -> Iterator[tuple[m.Key, int, int]]:
        seen = bytes(self._fast.bytes_of(sums)[:: size_of(Sum)])
        for key, number in self.numbers.items():
            if seen[number]:
                one = sums[number]
                yield key, _wide(one.low, one.high), _wide(one.squares_low, one.squares_high)
        fill_bytes(address_of(sums), 0, len(sums) * size_of(Sum))

    def _keys(self, *keys: m.Key) -> int:
        """The number of the first. The others follow it."""
        for key in keys:
            self.numbers.setdefault(key, len(self.numbers))
        return self.numbers[keys[0]]

    def _play_keys(self, measure: str, group: str, name: str) -> int:
        keys = [(measure, way, group, name) for way in Way]
        return self._keys(*(one for k in keys for one in (k, (m.PLAYED_BY, k), (m.WON_WITH, k))))

    def _action(self, action: CheckedAction) -> dict[str, int]:
        name, image = action.procedure.name, self._image
        handling = self._reader.uses.of(name, action.procedure.span)
        stages = [
            {
                "what": self._what(picked_type(choice)),
                "are_several": isinstance(certain(choice.local.type), ListOf),
                "role": role,
            }
            for choice, role in zip(action.choices, handling.roles, strict=True)
        ]
        rows = picked_type(action.choices[0]) if action.choices else None
        is_named = isinstance(rows, Enum) and self._reader.names_row(rows, handling)
        named = [(rows.name, row) for row in rows.values] if isinstance(rows, Enum) else []
        supplies = [False, *(kind in handling.supplies for kind in image.zone_kinds)]
        return {
            "taken": self._keys((m.ACTION, name)),
            "played_with": self._keys((m.PLAYED_WITH, name)),
            "stages": image.array(Array[plays.Picks], stages),
            "rows": image.items(self._play_keys(m.ROW, *row) for row in named if is_named),
            "supplies": image.array(Array[bool], supplies if handling.supplies else ()),
        }

    def _what(self, type_: Type) -> int:
        return {CardType: plays.CARDS, FaceOf: plays.FACES}.get(type(type_), plays.OTHER)

    def _each_look(self) -> Iterator[tuple[CardKind, int]]:
        for kind in self._rules.kinds:
            yield from ((kind, face) for face in range(NO_FACE, len(kind.looks) - 1))

    def _looks(self) -> Iterator[Items]:
        number = cache(self._play_keys)
        for kind, face in self._each_look():
            rows = [number(m.ROW, *row) for row in self._reader.rows_of(kind, face)]
            yield self._image.items([number(m.CARD, kind.type.name, kind.label), *rows])

    def _line(self, score: CheckedScore) -> dict[str, int]:
        def keys(item: str | None) -> int:
            return self._keys((m.SCORE_LINE, score.name, item), (m.WINNERS_LINE, score.name, item))

        if not score.item or not is_itemised(score.item):
            return {"whole": keys(None)}
        match type_ := certain(score.item):
            case CardType():
                words = [
                    HIDDEN,
                    *(one.looks[face].record[LABEL] for one, face in self._each_look()),
                ]
            case FaceOf():
                words = [HIDDEN_FACE]
                words += (
                    face_words(one, n) if n != NO_FACE else "" for one, n in self._each_look()
                )
            case _:
                sizes: dict[Type, int] = {PLAYER: self._rules.players, TEAM: self._rules.teams}
                size = len(type_.values) if isinstance(type_, Enum) else sizes[type_]
                words = [HIDDEN, *(fixed_word(type_, value) for value in range(size))]
        words.insert(job.NONE_ITEM, fixed_word(type_, None))
        items = self._image.items(map(keys, words))
        return {"whole": keys(None), "what": self._what(type_), "items": items}


def _wide(low: int, high: int) -> int:
    return (high << 64) + low % 2**64


def _add(moments: Moments, key: m.Key, total: int, squares: int) -> None:
    moments.sums[key] += total
    moments.squares[key] += squares

"""Works out what a move would score now, where its seat can tell."""

from collections.abc import Iterator
from contextlib import suppress

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine import scores
from tablerules.engine.memo import cached_property
from tablerules.engine.table import Table
from tablerules.game.game import State
from tablerules.game.internals import (
    present_table,
    program_of,
    quick_sample,
    stages_begun,
    table_of,
)
from tablerules.knowledge.secret_reads import Cover, Unknown, covered, if_known
from tablerules.match.open_picks import current_pick
from tablerules.records.timeline import Timeline

_SAMPLES = 2
_MOST_TRIES = 150  # So many ways to finish one move are tried.


class Previews:
    """Scores the moves of one decision.

    Each move is tried on samples, up to the first thing that the seat does not
    know, so a preview neither gives a secret away nor guesses at one.
    """

    def __init__(self, timeline: Timeline, seat: int) -> None:
        self._timeline, self._state, self._seat = timeline, timeline.state, seat
        self._known: dict[str, str] = {}
        self._made = len(table_of(timeline.state).history)

    def of(self, move: str) -> str:
        """Return `+5`, or `+2 to +7` where later stages decide. A gain of 0 or unknown is empty."""
        if move not in self._known:
            gains = [self._gains(move, *world) for world in self._worlds]
            agreed = gains[0] if gains and gains.count(gains[0]) == len(gains) else set()
            ends = dict.fromkeys((min(agreed), max(agreed))) if any(agreed) else {}
            self._known[move] = " to ".join(f"{end:+}" if end else "0" for end in ends)
        return self._known[move]

    @cached_property
    def _worlds(self) -> list[tuple[State, Cover, int]]:
        table, worlds = table_of(self._state), []
        is_open = (
            table.decision and not table.decision.together and len(table.history) == self._made
        )
        # Samples can be costly, and are of no use while the seat cannot see its own score.
        if not is_open or self._score(covered(present_table(self._state), self._seat)) is None:
            return []
        with suppress(RulesetError):
            self._timeline.recall(self._seat)
            for seed in range(_SAMPLES):
                sample = quick_sample(self._state, self._seat, seed)
                cover = Cover(table_of(sample), self._seat)
                if (score := self._score(table_of(_covered(sample, cover)))) is None:
                    return []
                worlds.append((sample, cover, score))
        return worlds

    def _gains(self, move: str, sample: State, cover: Cover, before: int) -> set[int]:
        gains = set()
        for count, score in enumerate(self._scores_after(sample, cover, move)):
            if score is None or count == _MOST_TRIES:
                return set()
            gains.add(score - before)
        return gains

    def _scores_after(self, state: State, cover: Cover, move: str) -> Iterator[int | None]:
        seat, tried = self._seat, _covered(state, cover)
        if move not in state.moves(seat):
            yield None
            return
        made = len(table_of(tried).log)
        try:
            with suppress(Unknown):
                tried.apply(seat, move)
        except RulesetError:
            yield None
            return
        if len(table_of(tried).log) > made:
            yield self._score(table_of(tried))
        elif not stages_begun(tried, seat) or stages_begun(tried, seat) == stages_begun(
            state, seat
        ):
            yield None
        else:
            following = state.clone()
            following.apply(seat, move)
            moves, pick = following.moves(seat), current_pick(table_of(following), seat)
            # The ways to pick several are too many, so the first and the last stand for all.
            for one in dict.fromkeys((moves[0], moves[-1]) if pick and pick.stage.size else moves):
                yield from self._scores_after(following, cover, one)

    def _score(self, table: Table) -> int | None:
        rules = program_of(self._state.game).scoring
        return if_known(lambda: scores.total(table, rules, self._seat))


def _covered(sample: State, cover: Cover) -> State:
    twin = sample.clone()
    cover.lay_on(table_of(twin), to_play=True).manual = True  # It then stops at chance.
    return twin

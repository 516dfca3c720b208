"""The one presentation of a game: all that a terminal, a browser or a page shows of it."""

import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from tablerules.compiler.presentation import Traced
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import spoken
from tablerules.documents.document import Document
from tablerules.engine.memo import cached_property
from tablerules.engine.table import Table
from tablerules.engine.views import ScoreLine, View
from tablerules.game.game import Game, State, Viewer
from tablerules.game.internals import present_table
from tablerules.knowledge.secret_reads import covered
from tablerules.match.narration.own_sentences import SentenceFiller
from tablerules.match.narration.score_workings import workings
from tablerules.match.narration.story import Story, viewer_number
from tablerules.match.open_picks import OpenPick
from tablerules.match.prompts import Prompt, prompt
from tablerules.match.scenes.scene import Scene
from tablerules.match.scenes.scene_builder import SceneBuilder
from tablerules.match.session.seats import SeatNames
from tablerules.model.ir.flow import CheckedScore
from tablerules.model.value_words import ZoneName
from tablerules.records.recording import Recording, Start

_SAMPLES = 8
_WHOLE_GAME = sys.maxsize  # as a number of events to recall


@dataclass(frozen=True, slots=True)
class Score:
    name: str  # of the ruleset's score line
    item: str | None  # for a line with `for`
    points: int
    working: str = ""  # empty where it would add nothing, or give something away
    breaks_ties: bool = False


class Presenter:
    """Presents one `Game`. It holds nothing of any match, so all its tables share it."""

    def __init__(self, start: Start) -> None:
        self._presentation = Traced(start.source, start.game.players, start.options).presentation
        self.looks = self._presentation.looks
        self.warnings = self._presentation.warnings
        scored = bool(self._presentation.compiled.checked.scoring)
        self.scenes = SceneBuilder(self._presentation.rules, self.looks, scored)

    @cached_property
    def rulebook(self) -> Document:
        from tablerules.rulebook.chapters import rulebook  # Most games are played without it.

        return rulebook(self._presentation)

    def scene(self, view: View, names: SeatNames, offered: Collection[ZoneName] = ()) -> Scene:
        return self.scenes.scene(view, names, offered)

    def story(self, recording: Recording, viewer: Viewer, names: SeatNames) -> Story:
        return Story(recording, self._presentation, viewer, names)

    def prompt(self, state: State, seat: int, names: SeatNames) -> Prompt:
        presentation, tables = self._presentation, list[Table]()

        def remark(pick: OpenPick, item: Any) -> str:
            found = presentation.remarks.get((pick.action.name, pick.stage.name))
            if found is None:
                return ""
            tables[:] = tables or [covered(presentation.adopted(present_table(state)), seat)]
            given = (seat, *pick.bound[1 + pick.action.arguments :], item)
            values = dict(zip(found[0], given, strict=True))
            words = SentenceFiller(tables[0], names).sentence(
                found[1], lambda term: presentation.value(term, tables[0], values.__getitem__)
            )
            return names.words(words or "")

        return prompt(state, seat, self.scenes, names, remark)

    def scores(self, state: State, viewer: Viewer, names: SeatNames) -> list[list[Score]] | None:
        """Return each seat's lines and at the end its tie-breaks, or None while secret."""
        presentation, flow = self._presentation, self._presentation.compiled.checked
        if not state.over and not presentation.rules.scores_always_shown:
            return None
        table = covered(presentation.adopted(present_table(state)), viewer_number(viewer))

        samples: list[Table] = []

        def working(rule: CheckedScore, seat: int, lines: list[ScoreLine]) -> list[str]:
            """Word the lines.

            Samples stand in for a pile whose cards are known, but not their order.
            """
            found = workings(presentation, table, rule, seat, names)
            if (None in found or len(found) != len(lines)) and isinstance(viewer, int):
                samples[:] = samples or self._samples(state, viewer)
                guesses = [workings(presentation, one, rule, seat, names) for one in samples]
                found = (
                    guesses[0] if guesses and guesses.count(guesses[0]) == len(guesses) else found
                )
            found = found if len(found) == len(lines) else [None] * len(lines)
            pairs = zip(found, lines, strict=True)
            return [one[1] if one and one[0] == line.points else "" for one, line in pairs]

        def told(
            seat: int, rules: list[CheckedScore], lines: list[ScoreLine], ties: bool
        ) -> Iterator[Score]:
            for rule in rules:
                own = [line for line in lines if line.name == rule.name]
                for line, words in zip(own, working(rule, seat, own), strict=True):
                    item = line.item and names.words(line.item)
                    yield Score(spoken(line.name), item, line.points, words, ties)

        return [
            [
                *told(seat, flow.scoring, state.score_lines(seat), False),
                *(told(seat, flow.tie_breaks, state.tie_breaks(seat), True) if state.over else ()),
            ]
            for seat in range(state.game.players)
        ]

    def _samples(self, state: State, seat: int) -> list[Table]:
        """Deal the hidden cards anew by the seat's memory, and leave its other secrets covered.

        Exact samples will not do. Each may take seconds, and all may share one wrong guess.
        """
        try:
            samples = [state.sample(seat, seed, _WHOLE_GAME) for seed in range(_SAMPLES)]
        except (RulesetError, ValueError):
            return []
        tables = [self._presentation.adopted(present_table(one)) for one in samples]
        return [covered(table, seat, known=_all_but_dice(table)) for table in tables]


def _all_but_dice(table: Table) -> set[int]:
    kinds = table.rules.kinds
    return {card for card, kind in enumerate(table.kinds) if not kinds[kind].type.is_die}


_PRESENTERS: WeakKeyDictionary[Game, Presenter] = WeakKeyDictionary()
_COMPILING: WeakKeyDictionary[Game, Lock] = WeakKeyDictionary()  # Only its own tables wait.


def presenter_for(start: Start) -> Presenter:
    with _COMPILING.setdefault(start.game, Lock()):
        if start.game not in _PRESENTERS:
            _PRESENTERS[start.game] = Presenter(start)
        return _PRESENTERS[start.game]

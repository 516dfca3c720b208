"""One stage of a person's move, from the question to the pick."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.choices import Choice
from tablerules.engine.state import State
from tablerules.model.faults import IllegalMove
from tablerules.terminal.screen.blocks import Spot, paragraph
from tablerules.terminal.screen.card_painter import Mark
from tablerules.terminal.screen.display import CLICK, HOVER, Input
from tablerules.terminal.screen.overlays import card_under
from tablerules.terminal.screen.pages import Prompt, TablePage
from tablerules.terminal.screen.palette import WARNING
from tablerules.terminal.screen.picker import Picker

BACK_KEYS = ("escape", "backspace")
_NEXT_DIGIT = 1.0  # seconds within which it adds to the number


class Selection:
    def __init__(self, state: State, seat: int, page: TablePage, who: str) -> None:
        self._state, self._seat, self._page, self._who = state, seat, page, who
        self._marks: Mapping[Spot, Mark] = page.scene.marks
        self._picked = _earlier_picks(state, seat, page.scene.view.begun)
        self.picker = self._whole = self._picker(state.choices(seat))
        self._digits, self._typed_at = "", 0.0
        if not page.scene.view.begun:
            page.scroll_to_hand()
        self._draw()

    @property
    def narrowed(self) -> bool:
        """Whether a card is picked, and the question is which of its moves to make."""
        return self.picker is not self._whole

    def take(self, given: Input) -> str | None:
        """The move, if this input picks one."""
        picker, key = self.picker, given.key
        before = picker.target
        pointed = picker.under(given.parts)
        if key in (CLICK, HOVER) and pointed is None:
            if key == CLICK:
                self._explain(given)
            return None
        if pointed is not None and key in (CLICK, HOVER):
            picker.target, self._page.aside = pointed, None
        if key in ("enter", CLICK):
            if len(picker.target.choices) == 1:
                return picker.target.choices[0].move
            self.picker = self._picker(picker.target.choices)
        elif key in BACK_KEYS:
            self.picker = self._whole
        elif key.isdecimal():
            self._type(key, given.time)
        else:
            picker.step(key, self._page.table, self._page.question)
        if self.picker.target is not before:
            self._draw()
        return None

    def _picker(self, choices: Sequence[Choice]) -> Picker:
        view = self._page.scene.view
        heading = f"{self._who} in secret:" if view.decision == "sealed" else f"{self._who}:"
        if view.begun:
            stages = " › ".join(map(spoken, view.begun))
            heading = f"{stages} › {spoken(choices[0].stage or '')}:"
        return Picker(view, choices, self._picked, heading)

    def _draw(self) -> None:
        page, picker = self._page, self.picker
        page.scene = replace(page.scene, marks={**self._marks, **picker.marks})
        page.prompt = Prompt(picker.question, picker.detail, [picker.target.part])

    def _type(self, digit: str, time: float) -> None:
        longer = self._digits + digit if time - self._typed_at < _NEXT_DIGIT else digit
        self._digits, self._typed_at = longer if self.picker.numbered(longer) else digit, time
        self.picker.target = self.picker.numbered(self._digits) or self.picker.target

    def _explain(self, given: Input) -> None:
        """Say why a card cannot be picked, where its neighbours can."""
        card = card_under(self._page.scene.view, given.parts)
        places = [part.place for part in given.parts[:1] if isinstance(part, Spot)]
        offers = [one for t in self.picker.targets for one in t.choices if one.zone in places]
        if card is None or card.hidden or not offers or given.parts[0] in self._picked:
            return
        verb = offers[0].move.partition(" ")[0]
        try:
            with suppress(RulesetError):
                self._state.clone().apply(self._seat, f"{verb} {card.label}")
        except IllegalMove as refusal:
            self._page.aside = partial(paragraph, str(refusal), style=WARNING)


def _earlier_picks(state: State, seat: int, begun: Sequence[str]) -> list[Spot]:
    """Where the picks of an unfinished move lie, also in a game that was resumed within it."""
    earlier, spots = state.clone(), []
    for move in reversed(begun):
        earlier.take_back(seat)
        choice = next(one for one in earlier.choices(seat) if one.move == move)
        if choice.zone is not None:
            spots.append(Spot(choice.zone, choice.number))
    return spots

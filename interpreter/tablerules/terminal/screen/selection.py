"""Leads a person through one stage of a move, from the question to the pick."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tablerules.match.previews import Previews
from tablerules.match.prompts import MoveOption, Prompt, next_picks
from tablerules.match.scenes.scene import Spot
from tablerules.terminal.screen.blocks import paragraph
from tablerules.terminal.screen.display import CLICK, HOVER, Input
from tablerules.terminal.screen.pages import Band, TablePage
from tablerules.terminal.screen.palette import WARNING
from tablerules.terminal.screen.picker import Picker

BACK_KEYS = ("escape", "backspace")
_NEXT_KEY = 1.0  # A key that comes within so many seconds adds to the name.


class Selection:
    def __init__(self, prompt: Prompt, previews: Previews, page: TablePage, who: str) -> None:
        self.prompt, self._previews, self._page, self._who = prompt, previews, page, who
        self._marks = page.marks
        self._chosen: list[Spot] = []  # These members of a set are picked so far.
        self.picker = self._whole = self._picker(next_picks(prompt.options, ()))
        self._typed, self._typed_at = "", 0.0
        page.barred = {one.spot: one.reason for one in prompt.barred if one.spot}
        if not prompt.begun:
            page.scroll_to_hand()
        self._draw()

    @property
    def narrowed(self) -> bool:
        """Say whether a card is picked, and the question is which of its moves to make."""
        return self.picker is not self._whole

    def take(self, given: Input) -> MoveOption | None:
        """Take a key or a click, and return the option if it picks one."""
        picker, key = self.picker, given.key
        before = picker.target
        pointed = picker.under(given.parts)
        if key in (CLICK, HOVER) and pointed is None:
            self._explain(given)
            return None
        if pointed is not None and key in (CLICK, HOVER):
            picker.target, self._page.aside = pointed, None
        if key in ("enter", CLICK):
            options = picker.target.options
            if len(options) == 1 and options[0].move:
                return options[0]
            if not any(option.move for option in options):
                self._chosen.append(options[0].spots[0])
                options = next_picks(self.prompt.options, self._chosen)
            self.picker = self._picker(options)
        elif key in BACK_KEYS:
            del self._chosen[-1:]
            options = next_picks(self.prompt.options, self._chosen)
            self.picker = self._picker(options) if self._chosen else self._whole
        elif len(key) == 1 and (key.isdecimal() or key.isupper()):
            self._type(key, given.time)
        else:
            picker.step(key, self._page.table, self._page.question)
        if self.picker.target is not before:
            self._draw()
        return None

    def point_at(self, move: str) -> None:
        self._chosen.clear()
        self.picker = self._whole
        option = next(one for one in self.prompt.options if one.move == move)
        if option.members and all(member.spots for member in option.members):
            for member in option.members:
                self._chosen += [spot for spot in member.spots if spot not in self._chosen][:1]
            self.picker = self._picker(next_picks(self.prompt.options, self._chosen))
        picker = self.picker
        picker.target = next(t for t in picker.targets if any(o.move == move for o in t.options))
        self._draw()

    def _picker(self, options: Sequence[MoveOption]) -> Picker:
        prompt = replace(self.prompt, picked=(*self.prompt.picked, *self._chosen))
        heading = f"{self._who} in secret:" if prompt.secret else f"{self._who}:"
        if prompt.begun:
            heading = f"{' › '.join(prompt.begun)} › {prompt.stage}:"
        return Picker(self._page.scene, prompt, options, heading, self._previews.of)

    def _draw(self) -> None:
        page, picker = self._page, self.picker
        page.marks = {**self._marks, **picker.marks}
        page.prompt = Band(picker.question, picker.detail, [picker.target.part])

    def _type(self, key: str, time: float) -> None:
        longer = self._typed + key if time - self._typed_at < _NEXT_KEY else key
        cells = (one.cell.casefold() for one in self.prompt.options)
        goes_on = self.picker.named(longer) or any(c.startswith(longer.casefold()) for c in cells)
        self._typed, self._typed_at = longer if goes_on else key, time
        self.picker.target = self.picker.named(self._typed) or self.picker.target

    def _explain(self, given: Input) -> None:
        spots = [part for part in given.parts[:1] if isinstance(part, Spot)]
        if given.key == CLICK and spots and (reason := self._page.barred.get(spots[0])):
            self._page.aside = partial(paragraph, reason, style=WARNING)

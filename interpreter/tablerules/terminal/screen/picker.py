"""Moves the cursor over one stage's options: on the table where they lie there, else on buttons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.style import Style
from textual.geometry import Region

from tablerules.diagnostics.wording import joined, spoken
from tablerules.match.prompts import MoveOption, Prompt
from tablerules.match.scenes.scene import Scene, Spot, all_places
from tablerules.terminal.screen.blocks import (
    Block,
    Button,
    Part,
    above,
    blank,
    flow,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import SpotMark
from tablerules.terminal.screen.overlays import card_rules
from tablerules.terminal.screen.palette import ACCENT, CURSOR, KEYCAP, MUTED, STRONG, WARNING

_DETAIL_ROWS = 4
_DETAILS_MEASURED = 40
_STEPS = {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}
_ROW_WEIGHT = 8  # A row is worth so many columns.


@dataclass(frozen=True, slots=True)
class Target:
    options: Sequence[MoveOption]  # Different moves may pick the same thing.
    part: Spot | Button


class Picker:
    def __init__(
        self,
        scene: Scene,
        prompt: Prompt,
        options: Sequence[MoveOption],
        heading: str,
        preview: Callable[[str], str],
    ) -> None:
        self._areas = {place.id: area for area, place in all_places(scene.areas)}
        self._prompt, self._heading, self._preview = prompt, heading, preview
        self.targets = self._targets(options)
        self.target = self.targets[0]
        self._detail_rows: dict[int, int] = {}

    @property
    def marks(self) -> dict[Spot, SpotMark]:
        marks = dict.fromkeys(self._prompt.picked, SpotMark.PICKED)
        for target in self.targets:
            if isinstance(target.part, Spot):
                usual = SpotMark.REMARKED if target.options[0].remark else SpotMark.OFFERED
                marks[target.part] = SpotMark.CURSOR if target is self.target else usual
        return marks

    def under(self, parts: Sequence[Part]) -> Target | None:
        return next((one for part in parts for one in self.targets if part == one.part), None)

    def named(self, typed: str) -> Target | None:
        """Find the cell of that name, or else the amount or the numbered place."""
        cells = (t for t in self.targets if t.options[0].cell.casefold() == typed.casefold())
        numbers = (t for t in self.targets if t.options[0].move.endswith(f" {typed}"))
        return next(cells, None) or (next(numbers, None) if typed.isdecimal() else None)

    def step(self, key: str, table: Block, question: Block) -> None:
        below = {part: r.translate((0, table.height)) for part, r in question.spots.items()}
        parts, here = [one.part for one in self.targets], self.targets.index(self.target)
        self.target = self.targets[stepped(parts, here, key, table.spots | below)]

    def question(self, width: int) -> Block:
        pieces = [paragraph(self._heading, width, ACCENT)]
        for action, group in groupby(self.targets, key=lambda target: target.options[0].action):
            targets = list(group)
            buttons = [target for target in targets if isinstance(target.part, Button)]
            spots = [one.part for one in targets if isinstance(one.part, Spot)]
            lead = "" if self._prompt.begun else action
            if spots:
                titles = dict.fromkeys(self._areas[spot.place].title for spot in spots)
                where = f"pick from {joined(titles, 'or')}"
                pieces.append(paragraph(f"{lead} ({where})" if lead else where, width))
            elif len(buttons) > 1 and lead:
                pieces.append(paragraph(lead, width))
            pieces += (
                self._button(one, lead if len(targets) == 1 else "", width) for one in buttons
            )
        return flow(pieces, width, gap=2)

    def detail(self, width: int) -> Block:
        """Describe the target in the same height for each, so that the table stays put."""
        if width not in self._detail_rows:
            heights = [self._detail(one, width).height for one in self.targets[:_DETAILS_MEASURED]]
            self._detail_rows[width] = min(_DETAIL_ROWS, max(heights))
        options = self.target.options
        gain = self._preview(options[0].move) if len(options) == 1 and options[0].move else ""
        block = self._detail(self.target, width, gain)
        return above([block, blank(0, max(0, self._detail_rows[width] - block.height))])

    def _detail(self, target: Target, width: int, gain: str = "") -> Block:
        option = target.options[0]
        scores = [(f"Scores {gain} now.", ACCENT)] if gain else []
        notes, begun = [*scores, *self._notes(option)], self._prompt.begun
        if option.look and (rules := card_rules(option.look, width)).height:
            alone = isinstance(target.part, Button) and not begun and option.text
            text = paragraph(option.text, width, MUTED) if alone else Block()
            return above([sentences(notes, width) if notes else Block(), rules, text])
        moves = joined(
            (
                spoken(one.move) if one.move and not one.refuses else one.label
                for one in target.options
            ),
            "or",
        )
        words = option.text if len(target.options) == 1 and not begun else ""
        return sentences([(f"{moves}:" if words else moves, STRONG), (words, MUTED), *notes], width)

    def _notes(self, option: MoveOption) -> list[tuple[str, Style]]:
        if option.warning:
            return [(option.warning, WARNING)]
        if option.remark:
            return [(f"✦ This one: {option.remark}.", ACCENT)]
        prompt = self._prompt
        remarks = dict.fromkeys(one.remark for one in prompt.options if one.remark)
        barred = {one.reason: "Faded" if one.spot else f"No {one.label}" for one in prompt.barred}
        return [
            *((f"✦ {remark}.", MUTED) for remark in remarks),
            *((f"{what}: {reason}", MUTED) for reason, what in barred.items()),
        ]

    def _button(self, target: Target, lead: str, width: int) -> Block:
        option = target.options[0]
        words = option.label
        if lead and not option.refuses and option.label != option.action:
            words = f"{lead} {words}"
        if option.remark:
            words = f"✦{words}"
        ends, style = ("»«", CURSOR) if target is self.target else ("[]", KEYCAP)
        return paragraph(words.join(ends), width, style).named(target.part)

    def _targets(self, options: Sequence[MoveOption]) -> list[Target]:
        targets: list[Target] = []
        at: dict[Spot, list[MoveOption]] = {}
        one_card = len(options) > 1 and not self._is_picked_on_the_table(options)
        for _, group in groupby(options, key=lambda option: option.action):
            action = list(group)
            on_table = not one_card and self._is_picked_on_the_table(action)
            for option in action:
                spots = [spot for spot in option.spots if on_table and spot.place in self._areas]
                if not spots:
                    targets.append(Target([option], Button(option.move or option.action)))
                for spot in spots:
                    if spot not in at:
                        targets.append(Target(at.setdefault(spot, []), spot))
                    at[spot].append(option)
        return targets

    def _is_picked_on_the_table(self, options: Sequence[MoveOption]) -> bool:
        """Say whether these need no buttons. A lone pick gets one, but not a hand's last card."""
        first = options[0]
        if len(options) > 1:
            return any(one.spots != first.spots for one in options)
        area = self._areas.get(first.spots[0].place) if first.spots else None
        return area is not None and (not area.ordered or not first.move)


def stepped(parts: Sequence[Part], here: int, key: str, regions: Mapping[Part, Region]) -> int:
    """Move the cursor. Left and right go through all parts, and up and down by where they lie."""
    if key in _STEPS:
        return (here + _STEPS[key]) % len(parts)
    if key not in ("up", "down"):
        return {"home": 0, "end": len(parts) - 1}.get(key, here)
    start = regions.get(parts[here], Region())
    distances = {}
    for number, part in enumerate(parts):
        there = regions.get(part, Region())
        rows = there.y - start.bottom if key == "down" else start.y - there.bottom
        if rows >= 0:
            distances[number] = _ROW_WEIGHT * rows + abs(there.center[0] - start.center[0])
    return min(distances, key=distances.__getitem__, default=here)

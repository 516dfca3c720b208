"""Leads a person through one stage of a move, with a cursor over the table or over buttons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from rich.style import Style
from textual.geometry import Region

from tablerules.diagnostics.wording import joined, spoken
from tablerules.match.previews import Previews
from tablerules.match.prompts import MoveOption, Prompt
from tablerules.match.scenes.scene import Scene, Spot, all_places
from tablerules.terminal.screen.blocks import (
    Block,
    Button,
    Nameplate,
    Part,
    above,
    blank,
    flow,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import SpotMark
from tablerules.terminal.screen.display import CLICK, HOVER, Input
from tablerules.terminal.screen.overlays import card_rules
from tablerules.terminal.screen.pages import Band, TablePage
from tablerules.terminal.screen.palette import ACCENT, CURSOR, KEYCAP, MUTED, STRONG, WARNING

BACK_KEYS = ("escape", "backspace")
_NEXT_KEY = 1.0  # A key that comes within so many seconds adds to the name.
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
        seats = [part.seat for part in parts if isinstance(part, Nameplate)]
        players = [one for one in self.targets if one.options[0].player in seats]
        if len(players) == 1:  # With several moves for one player, only a button says which.
            return players[0]
        return next((one for part in parts for one in self.targets if part == one.part), None)

    def named(self, typed: str) -> Target | None:
        """Find the cell of that name, or else the amount or the numbered place."""
        cells = (t for t in self.targets if t.options[0].cell.casefold() == typed.casefold())
        numbers = (t for t in self.targets if t.options[0].move and t.options[0].number == typed)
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
        remarks = dict.fromkeys(one.remark for one in prompt.outlines if one.remark)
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


class Selection:
    def __init__(self, prompt: Prompt, previews: Previews, page: TablePage, who: str) -> None:
        self.prompt, self._previews, self._page, self._who = prompt, previews, page, who
        self._marks = page.marks
        self._chosen: list[Spot] = []  # These members of a set are picked so far.
        self.picker = self._whole = self._picker(prompt.next_picks())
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
                options = self.prompt.next_picks(self._chosen)
            self.picker = self._picker(options)
        elif key in BACK_KEYS:
            del self._chosen[-1:]
            options = self.prompt.next_picks(self._chosen)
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
        option = next(one for one in self.prompt.outlines if one.move == move)
        if option.members and all(member.spots for member in option.members):
            for member in option.members:
                self._chosen += [spot for spot in member.spots if spot not in self._chosen][:1]
            self.picker = self._picker(self.prompt.next_picks(self._chosen))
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
        cells = (one.cell.casefold() for one in self.prompt.outlines)
        goes_on = self.picker.named(longer) or any(c.startswith(longer.casefold()) for c in cells)
        self._typed, self._typed_at = longer if goes_on else key, time
        self.picker.target = self.picker.named(self._typed) or self.picker.target

    def _explain(self, given: Input) -> None:
        spots = [part for part in given.parts[:1] if isinstance(part, Spot)]
        if given.key == CLICK and spots and (reason := self._page.barred.get(spots[0])):
            self._page.aside = partial(paragraph, reason, style=WARNING)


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

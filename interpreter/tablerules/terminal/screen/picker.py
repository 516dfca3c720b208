"""The cursor over one stage's choices: on the table where they lie there, else on buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from textual.geometry import Region

from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.knowledge.views import View, ZoneView
from tablerules.engine.moves.choices import Choice
from tablerules.terminal.screen.blocks import (
    Block,
    Button,
    Part,
    Spot,
    above,
    flow,
    paragraph,
    sentences,
)
from tablerules.terminal.screen.card_painter import Mark
from tablerules.terminal.screen.moments import all_zones
from tablerules.terminal.screen.overlays import card_rules
from tablerules.terminal.screen.palette import ACCENT, CURSOR, KEYCAP, MUTED, STRONG

_DETAIL_ROWS = 4
_DETAILS_MEASURED = 40


@dataclass(frozen=True, slots=True)
class Target:
    choices: Sequence[Choice]  # several where different moves pick the same thing
    part: Spot | Button


class Picker:
    def __init__(
        self, view: View, choices: Sequence[Choice], picked: Sequence[Spot], heading: str
    ) -> None:
        self._zones = {zone.place: zone for zone in all_zones(view.zones)}
        self._view, self._picked, self._heading = view, picked, heading
        self.targets = self._targets(choices)
        self.target = self.targets[0]
        self._detail_rows: dict[int, int] = {}

    @property
    def marks(self) -> dict[Spot, Mark]:
        marks = dict.fromkeys(self._picked, Mark.PICKED)
        for target in self.targets:
            if isinstance(target.part, Spot):
                marks[target.part] = Mark.CURSOR if target is self.target else Mark.OFFERED
        return marks

    def under(self, parts: Sequence[Part]) -> Target | None:
        return next((one for part in parts for one in self.targets if part == one.part), None)

    def numbered(self, digits: str) -> Target | None:
        """The target whose move ends in this number, as a grid's cells and amounts do."""
        return next((t for t in self.targets if t.choices[0].move.endswith(f" {digits}")), None)

    def step(self, key: str, table: Block, question: Block) -> None:
        """Left and right go through all targets. Up and down go by where they are drawn."""
        count, here = len(self.targets), self.targets.index(self.target)
        steps = {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}
        ends = {"home": 0, "end": -1}
        if key in steps:
            self.target = self.targets[(here + steps[key]) % count]
        elif key in ends:
            self.target = self.targets[ends[key]]
        elif key in ("up", "down"):
            below = {part: r.translate((0, table.height)) for part, r in question.spots.items()}
            self.target = self._nearest(table.spots | below, 1 if key == "down" else -1)

    def question(self, width: int) -> Block:
        pieces = [paragraph(self._heading, width, ACCENT)]
        for action, group in groupby(self.targets, key=lambda target: target.choices[0].action):
            targets = list(group)
            buttons = [target for target in targets if isinstance(target.part, Button)]
            places = [self._place(one.part) for one in targets if isinstance(one.part, Spot)]
            lead = "" if self._view.begun else spoken(action)
            if places:
                where = f"pick from {joined(dict.fromkeys(places), 'or')}"
                pieces.append(paragraph(f"{lead} ({where})" if lead else where, width))
            elif len(buttons) > 1 and lead:
                pieces.append(paragraph(lead, width))
            pieces += (self._button(one, lead * (len(targets) == 1), width) for one in buttons)
        return flow(pieces, width, gap=2)

    def detail(self, width: int) -> Block:
        """As tall for each target, so that the table stays put while the cursor moves."""
        if width not in self._detail_rows:
            heights = [self._detail(one, width).height for one in self.targets[:_DETAILS_MEASURED]]
            self._detail_rows[width] = min(_DETAIL_ROWS, max(heights))
        block = self._detail(self.target, width)
        filling = [paragraph("", width)] * (self._detail_rows[width] - block.height)
        return above([block, *filling])

    def _detail(self, target: Target, width: int) -> Block:
        choice = target.choices[0]
        if choice.card and (rules := card_rules(choice.card, width)).height:
            alone = isinstance(target.part, Button) and not self._view.begun
            return (
                above([rules, paragraph(choice.text, width, MUTED)])
                if alone and choice.text
                else rules
            )
        moves = joined((spoken(one.move) for one in target.choices), "or")
        text = choice.text if len(target.choices) == 1 and not self._view.begun else ""
        return sentences([(moves + ":" * bool(text), STRONG), (text, MUTED)], width)

    def _button(self, target: Target, lead: str, width: int) -> Block:
        choice = target.choices[0]
        words = " ".join(filter(None, [lead, choice.words])) or spoken(choice.action)
        ends, style = ("»«", CURSOR) if target is self.target else ("[]", KEYCAP)
        return paragraph(words.join(ends), width, style).named(target.part)

    def _place(self, spot: Spot) -> str:
        return spoken(self._zones[spot.place].name)

    def _targets(self, choices: Sequence[Choice]) -> list[Target]:
        targets: list[Target] = []
        at: dict[Spot, list[Choice]] = {}
        one_card = len(choices) > 1 and not self._is_picked_on_the_table(choices)
        for _, group in groupby(choices, key=lambda choice: choice.action):
            action = list(group)
            on_table = not one_card and self._is_picked_on_the_table(action)
            for choice in action:
                spots = self._spots(choice) if on_table else []
                if not spots:
                    targets.append(Target([choice], Button(choice.move)))
                for spot in spots:
                    if spot not in at:
                        targets.append(Target(at.setdefault(spot, []), spot))
                    at[spot].append(choice)
        return targets

    def _is_picked_on_the_table(self, choices: Sequence[Choice]) -> bool:
        """One card's faces get buttons. So does a lone pick, but not a hand's last card."""
        first = choices[0]
        if len(choices) > 1:
            return any((one.zone, one.number) != (first.zone, first.number) for one in choices)
        zone = self._zones.get(first.zone or "")
        return zone is not None and not zone.ordered

    def _spots(self, choice: Choice) -> list[Spot]:
        """Equal cards in an unordered zone are one move, which any of them makes."""
        zone = self._zones.get(choice.zone or "")
        if zone is None:
            return []
        if zone.ordered or choice.number is None:
            return [Spot(zone.place, choice.number)]
        return [spot for spot in _copies(zone, choice.number) if spot not in self._picked]

    def _nearest(self, regions: Mapping[Part, Region], direction: int) -> Target:
        def region(target: Target) -> Region:
            return regions.get(target.part, Region())

        here = region(self.target)

        def distance(target: Target) -> tuple[int, float]:
            there = region(target)
            rows = there.y - here.bottom if direction > 0 else here.y - there.bottom
            return rows, abs(there.center[0] - here.center[0])

        ahead = [one for one in self.targets if distance(one)[0] >= 0]
        return min(ahead, key=lambda t: 8 * distance(t)[0] + distance(t)[1], default=self.target)


def _copies(zone: ZoneView, number: int) -> list[Spot]:
    card = zone.cards[number - 1]
    return [Spot(zone.place, n) for n, other in enumerate(zone.cards, 1) if other == card]

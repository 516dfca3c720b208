"""Short forms for a game's cards, worked out from its whole card list."""

import re
from collections import Counter
from collections.abc import Iterable

from tablerules.engine.game import Game
from tablerules.engine.internals import rules_of
from tablerules.model.types import LABEL

_REMARK = re.compile(r" \(([^()]{5,})\)$")
_FIGURE = re.compile(r"(\w+) (-?\d+)\b")


class Legend:
    def __init__(self, game: Game) -> None:
        kinds = rules_of(game).kinds
        labels = {str(look.record[LABEL]) for kind in kinds for look in kind.looks}
        remarks = {found[1] for found in map(_REMARK.search, labels) if found}
        uses = Counter(map(_abbreviation, remarks))
        self._remarks = {
            one: _abbreviation(one) for one in remarks if uses[_abbreviation(one)] == 1
        }
        self._figures: dict[str, tuple[str, str]] = {}
        for card_type in rules_of(game).card_types.values():
            looks = (look for kind in kinds if kind.type is card_type for look in kind.looks)
            self._figures |= _opening_figures(look.rule for look in looks if look.rule)

    def brief(self, label: str) -> str:
        """`baker (old town)` becomes `baker·ot`, unless another remark would read the same."""
        found = _REMARK.search(label)
        if found and found[1] in self._remarks:
            return f"{label[: found.start()]}·{self._remarks[found[1]]}"
        return label

    def figure(self, rule: str) -> tuple[str, str] | None:
        """`Costs` and `2`, if each rule of such cards opens with that word and a number."""
        return self._figures.get(rule)


def _abbreviation(remark: str) -> str:
    words = remark.split()
    return "".join(word[0] for word in words) if len(words) > 1 else remark[:3]


def _opening_figures(rules: Iterable[str]) -> dict[str, tuple[str, str]]:
    openings = {rule: _FIGURE.match(rule) for rule in rules}
    if len(openings) < 2 or len({found and found[1] for found in openings.values()}) > 1:
        return {}
    return {rule: (found[1], found[2]) for rule, found in openings.items() if found}

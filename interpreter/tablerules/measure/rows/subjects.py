"""Numbers the cards, rows and actions that a playtest judges, and finds them in moves."""

from collections import Counter
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.fast.runtime.rules import NOBODY
from tablerules.measure.rows import card_uses as uses
from tablerules.measure.rows.costs import Prices
from tablerules.measure.rows.measures import ACTION, CARD, ROW
from tablerules.model.ir import steps as ir
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.rules import BACK, NO_FACE, CardKind
from tablerules.model.types import CardType, Enum, Type, certain

_MOST_WORDS = 40
# Where a picked card lies. A `PLACED` one is on a board, and a `HELD` one in a hidden hand.
HELD, OWN, SHARED, THEIRS, PLACED = (1 << bit for bit in range(5))


class Subject(NamedTuple):
    kind: str  # `CARD`, `ROW` or `ACTION`
    # The members of a group are compared with each other. It is a kind of card, a table, or the
    # action whose first pick this is. An action as a whole has none.
    group: str
    name: str


class Subjects:
    """Each subject has a number, which is the same in every process."""

    def __init__(self, compiled: Compiled, card_uses: uses.CardUses) -> None:
        self._uses = card_uses
        self.numbers: dict[Subject, int] = {}
        self.costs: dict[int, int] = {}
        self._rules, parts = compiled.rules, Parts(compiled.checked)
        self._looks: dict[tuple[int, int], list[int]] = {}  # by a kind's id and a face
        self._names: dict[Type, dict[int, int]] = {}  # of enums whose values stand for cards
        self._tables = {table.name: table for table in card_uses.tables}
        prices = Prices(parts)
        # To buy at a stall and to sell there are two things, so that row is judged for each.
        firsts = {
            (uses.picked_type(x.choices[0]), x.procedure.name) for x in parts.actions if x.choices
        }
        self._pickers = Counter(type_ for type_, _ in firsts)
        for card_type in self._rules.card_types.values():
            kinds = [kind for kind in self._rules.kinds if kind.type is card_type]
            if len(kinds) > 1 and not card_type.is_die:
                self._add_cards(card_type, kinds, prices)
        for action in parts.actions:
            self.of_action(action)
            for place in range(len(action.choices)):
                self.of_values(action, place)
        for table, costs in prices.of_rows():
            for value, cost in enumerate(costs):
                if (number := self.of_row(table, value)) is not None:
                    self.costs.setdefault(number, cost)
        self.listed = list(self.numbers)

    def _number(self, kind: str, group: str, name: str) -> int:
        return self.numbers.setdefault(Subject(kind, group, name), len(self.numbers))

    def _add_cards(self, type_: CardType, kinds: list[CardKind], prices: Prices) -> None:
        """Where faces name rows, the rows are judged. A row with just one card is that card."""
        rows_of = self._uses.rows_of
        first = kinds[0]
        if any(rows_of(first, face) != rows_of(first, NO_FACE) for face in first.faces):
            for kind in kinds:
                for face in kind.faces:
                    rows = rows_of(kind, face)
                    self._looks[id(kind), face] = [self._number(ROW, *row) for row in rows]
                fronts = (face for face in kind.faces if type_.faces[face] != BACK)
                found = (one for face in fronts for one in self._looks[id(kind), face])
                self._looks[id(kind), NO_FACE] = list(dict.fromkeys(found))
            return
        cards = [self._number(CARD, type_.name, kind.label) for kind in kinds]
        for name, field in type_.fields.items():
            values = [kind.looks[NO_FACE].record[type_.slot(name)] for kind in kinds]
            if isinstance(certain(field), Enum) and len(set(values)) == len(values):
                self._names.setdefault(certain(field), dict(zip(values, cards, strict=True)))
        for kind, card in zip(kinds, cards, strict=True):
            rows = [x for x in rows_of(kind, NO_FACE) if self._tables[x[0]] not in self._names]
            found_rows = [self._number(ROW, *row) for row in rows]
            for face in (NO_FACE, *kind.faces):
                self._looks[id(kind), face] = [card, *found_rows]
            if (cost := prices.of_card(kind)) is not None:
                self.costs[card] = cost

    def of_look(self, kind: CardKind, face: int) -> list[int]:
        return self._looks.get((id(kind), face), [])

    def of_row(self, table: Enum, value: int) -> int | None:
        usual = self.numbers.get(Subject(ROW, table.name, table.values[value]))
        return self._names.get(table, {}).get(value, usual)

    def of_action(self, action: CheckedAction) -> int:
        is_named = action.number != ir.NO_ACTION
        return self._number(ACTION, "", action.procedure.name) if is_named else NOBODY

    def handling(self, action: CheckedAction) -> uses.Handling:
        return self._uses.handlings[action.procedure.name, action.procedure.span]

    def of_values(self, action: CheckedAction, place: int) -> list[int]:
        """List the subject of each value of an enum that is chosen here, if any of them has one."""
        type_ = uses.picked_type(action.choices[place])
        if not isinstance(type_, Enum):
            return self._of_first_pick(action, place)
        if type_ in self._names:
            names = self._names[type_] if self.handling(action).supplies else {}
            return [names.get(value, NOBODY) for value in range(len(type_.values) if names else 0)]
        is_about_rows = self.handling(action).supplies or not self._uses.is_on_cards(type_)
        is_shared = self._pickers[type_] > 1 and not self.handling(action).supplies
        if type_ in self._uses.tables and is_about_rows and not is_shared:
            return [self._number(ROW, type_.name, row) for row in type_.values]
        return self._of_first_pick(action, place)

    def _of_first_pick(self, action: CheckedAction, place: int) -> list[int]:
        """An action's first pick of a word or of a space makes it one of several actions."""
        words = None if place or action.number == ir.NO_ACTION else uses.words_of(action.choices[0])
        if not words or len(words.values) > _MOST_WORDS or self.handling(action).supplies:
            return []
        return [self._number(ACTION, action.procedure.name, word) for word in words.values]

    def judged_from(self, action: CheckedAction, place: int) -> int:
        """Say from where a card that is picked here is played or gained.

        To aim at a card, to pay with it or to move it about says little of what it is worth. A
        good that the bots never sell may be the one that they make most of.
        """
        handling = self.handling(action)
        role, targets = handling.roles[place], handling.targets[place]
        landing = self._uses.landing
        ways = {uses.way_of_move(role, uses.MINE, whose, landing(zone)) for zone, whose in targets}
        is_sold = bool(targets) and all(self._uses.is_supply_of_goods(zone) for zone, _ in targets)
        is_kept = ways != {uses.Way.GIVEN_UP} and not is_sold
        is_gained = any(whose == uses.MINE for _, whose in targets)
        is_first, leaves, is_hit = role & uses.FIRST, role & uses.LEAVES, role & uses.HIT
        is_used = is_gained or (is_first and role & uses.LOOKED_AT)
        places = {
            HELD: is_kept,
            OWN: is_kept and is_first and leaves,
            SHARED: leaves or (is_used and not is_hit),
            THEIRS | PLACED: leaves and is_gained,
        }
        return sum(where for where, is_judged in places.items() if is_judged)

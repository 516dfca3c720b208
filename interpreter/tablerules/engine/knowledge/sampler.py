"""Deals anew what one seat does not know.

Zones, variables and locals hold tokens, so a sample changes only which card each token is.
"""

from random import Random

from tablerules.engine.card_moves import sort_zone
from tablerules.engine.knowledge.memory import bits
from tablerules.engine.knowledge.observer import Observer, Origin, Recollection
from tablerules.engine.knowledge.table_order import table_order
from tablerules.engine.moves.decisions import open_draft
from tablerules.engine.table import Table
from tablerules.model.faults import Fault
from tablerules.model.types import FACE

_TRIES = 200  # to find a deal in which everyone who is asked has a move


def moment(table: Table, seat: int) -> tuple[object, ...]:
    """Changes whenever the seat may know something new, a stage of its own move included."""
    return len(table.log), len(table.history), table.drafts.get(seat)


class Sampler:
    """What all samples of one state for one seat share."""

    def __init__(self, table: Table, observer: Observer, recall: int | None) -> None:
        self.seat = observer.viewer
        self.moment = moment(table, self.seat)
        self.own_moves = [played for played in table.history if played[0] == self.seat]
        self.kind_of = observer.memory.kind_of
        masks = (observer.memory if recall is None else observer.tracker.recalling(recall)).masks
        self.recollection = Recollection(
            self.seat, tuple(masks), tuple(observer.events), dict(observer.tracker.last_seen)
        )
        groups: dict[int, list[int]] = {}
        for token in table_order(table, masks):
            groups.setdefault(masks[token], []).append(token)
        # The most confined tokens choose first, so that little has to be taken back.
        ordered = sorted(groups, key=lambda mask: (mask.bit_count(), mask))
        self.groups = [(groups[mask], list(bits(mask))) for mask in ordered]

    def sample(self, table: Table, seed: int) -> tuple[Table, Origin]:
        random = Random(seed)
        for tries_left in reversed(range(_TRIES)):
            twin = table.clone()
            twin.seed, twin.draws = int(random.random() * 2**53), 0
            twin.script, twin.manual, twin.log = (), False, []
            twin.history = self.own_moves[:]
            self._relabel(twin, self._deal(random))
            try:
                self._reopen(twin)
                break
            except Fault:
                if not tries_left:
                    raise
        return twin, Origin(twin.clone(), recollection=self.recollection)

    def _deal(self, random: Random) -> list[int]:
        """Which kind each token is."""
        holder: dict[int, int] = {}  # card -> group
        for group, (tokens, possible) in enumerate(self.groups):
            free = [card for card in possible if card not in holder]
            if len(free) > len(tokens):
                free.sort(key=lambda _: random.random())
            holder.update(dict.fromkeys(free[: len(tokens)], group))
            for _ in range(len(tokens) - len(free)):
                self._make_room(group, holder, random)
        dealt: list[list[int]] = [[] for _ in self.groups]
        for card, group in holder.items():
            dealt[group].append(card)
        kinds = [0] * len(holder)
        for (tokens, _), cards in zip(self.groups, dealt, strict=True):
            if len(cards) > 1:
                cards.sort(key=lambda _: random.random())
            for token, card in zip(tokens, cards, strict=True):
                kinds[token] = self.kind_of[card]
        return kinds

    def _make_room(self, needy: int, holder: dict[int, int], random: Random) -> None:
        """Find one more card for a group, along a chain of groups that can take another."""
        taken_by: dict[int, tuple[int, int] | None] = {needy: None}
        queue = [needy]
        for group in queue:
            for card in sorted(self.groups[group][1], key=lambda _: random.random()):
                if card not in holder:
                    link: tuple[int, int] | None = (card, group)
                    while link:
                        holder[link[0]] = link[1]
                        link = taken_by[link[1]]
                    return
                if holder[card] not in taken_by:
                    taken_by[holder[card]] = (card, group)
                    queue.append(holder[card])
        raise AssertionError("the real deal fits the memory, so some deal must")

    @staticmethod
    def _relabel(table: Table, kinds: list[int]) -> None:
        rules = table.rules
        table.kinds = kinds
        table.cards = [
            rules.kinds[kind].looks[record[FACE]].record
            for kind, record in zip(kinds, table.cards, strict=True)
        ]
        table.by_type = {
            card_type: tuple(sorted(card_type.tokens, key=kinds.__getitem__))
            for card_type in table.by_type
        }
        for zone in set(table.where):
            if not rules.zones[zone].kind.ordered:
                sort_zone(table, zone)

    def _reopen(self, table: Table) -> None:
        if table.decision is None:
            return
        table.chosen = {seat: entry for seat, entry in table.chosen.items() if seat == self.seat}
        table.drafts = {
            seat: table.drafts[seat]
            if seat == self.seat
            else open_draft(table, table.decision, arguments)
            for seat, arguments in table.asked.items()
            if seat not in table.chosen
        }

"""Says which column of a ruleset's rows holds which measure, and sets a recorder up for them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import lcm
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numpy as np

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import Span
from tablerules.engine.seen_values import HIDDEN, HIDDEN_FACE, face_words
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import Record
from tablerules.measure.rows import measures as m
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.accounts import Accounts
from tablerules.measure.rows.card_uses import CardUses, Way, as_counted
from tablerules.measure.rows.leads import MOST_ROUNDS, TENTHS, LeadTracker
from tablerules.measure.rows.roles import Opening
from tablerules.measure.rows.subjects import Subjects
from tablerules.model.ir.flow import CheckedScore
from tablerules.model.rules import NO_FACE, CardKind, Result, Rules, Zone
from tablerules.model.types import (
    LABEL,
    PLAYER,
    TEAM,
    CardType,
    Enum,
    FaceOf,
    ListOf,
    SeenBy,
    Type,
    certain,
)
from tablerules.model.vocabulary import fixed_word

Made = TypeVar("Made", bound=Record)
# The items of a score line have their columns in this order.
UNSEEN_ITEM, NONE_ITEM, FIRST_ITEM = range(3)


def plain(kind: type[Made], /, **fields: Any) -> Made:
    """Make a record of the subset as a plain object. A field that is left out is 0."""
    return cast(Made, SimpleNamespace(**dict.fromkeys(kind.__annotations__, 0) | fields))


def sides_of(rules: Rules) -> int:
    return rules.teams or rules.players


def what_is(type_: Type | None) -> int:
    return {CardType: r.CARDS, FaceOf: r.FACES}.get(type(type_ and certain(type_)), r.OTHER)


def each_look(rules: Rules) -> Iterator[tuple[CardKind, int]]:
    """Go through each kind of card with no face in play, and then with each of its faces."""
    for kind in rules.kinds:
        yield from ((kind, face) for face in range(NO_FACE, len(kind.looks) - 1))


class Layout:
    """A row has fixed columns, then those of each seat, and then those that are only added up.

    The same ruleset gets the same layout in every process.
    """

    def __init__(self, compiled: Compiled, is_observed: bool) -> None:
        self.compiled, self.rules, self.uses = compiled, compiled.rules, CardUses(compiled)
        self.is_observed = is_observed
        self.width = r.FIXED_COLUMNS
        self.whole = lcm(*range(1, self.rules.players + 1))
        self.columns: dict[m.Key, int] = {(m.LENGTH,): r.LENGTH}
        for name, measure in m.OF_A_GAME.items():
            if compiled.checked.endings or not measure.needs_endings:
                self.columns[name,] = measure.column
        self.units = dict.fromkeys(self.columns, 1)  # what counts as 1 there
        self._witnesses = dict.fromkeys(self.columns, r.STATUS)

        self.scores = self._for_each_seat(m.SCORE)
        self.wins = self._for_each_seat(m.WIN, unit=self.whole)
        self.outright_wins = self._for_each_seat(m.OUTRIGHT)
        self.skips = self._block(self.rules.players)
        self.own: dict[str, slice] = {}  # the values of each of the author's measures
        for own in compiled.checked.measures:
            if own.is_by_seat:
                self.own[own.name] = self._for_each_seat(m.OWN_OF_SEAT, own.name)
            else:
                self.own[own.name] = self._block(1)
        self.score_leads = self._block(TENTHS if is_observed else 0)
        self.estimate_leads = self._block(TENTHS if is_observed else 0)
        self.halfway_scores = self._block(self.rules.players if is_observed else 0)
        self.traits = self._block(
            len(self.opening.traits) * self.rules.players if is_observed else 0
        )
        self.head = self.width  # A playtest and a spreadsheet keep the columns up to here.

        self.own_totals = {
            name: self._points((m.OWN, name), (m.OWN_OF_WINNERS, name), place.stop - place.start)
            for name, place in self.own.items()
        }
        self.lines = [self._line(score) for score in compiled.checked.scoring]
        for ending in compiled.checked.endings:
            self._column((m.ENDING, ending.name))
        for name, _ in self.uses.handlings:
            self._column((m.ACTION, name))
            self._column((m.PLAYED_WITH, name))
        start = self.width
        self._looks = [self._look(kind, face) for kind, face in each_look(self.rules)]
        for table in self.uses.named_tables:
            for row in table.values:
                self._use(m.ROW, table.name, row)
        self._uses = slice(start, self.width)

        self.keys = {column: key for key, column in self.columns.items()}
        # The measure in a column has come up in a game if that column's witness is not 0.
        self.witnesses = np.full(self.width, r.ZERO)
        for key, column in self.columns.items():
            self.witnesses[column] = self._witnesses.get(key, column)

    @cached_property
    def opening(self) -> Opening:
        return Opening(self.compiled)

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.compiled, self.uses)

    @cached_property
    def accounts(self) -> Accounts:
        return Accounts(self.compiled, self.uses)

    def _block(self, size: int) -> slice:
        self.width += size
        return slice(self.width - size, self.width)

    def _column(self, key: m.Key, unit: int = 1) -> int:
        if key not in self.columns:
            self.columns[key] = self._block(1).start
            self.units[key] = unit
        return self.columns[key]

    def _for_each_seat(self, *measure: str, unit: int = 1) -> slice:
        start = self.width
        for seat in range(self.rules.players):
            self._column((*measure, seat), unit)
            self._witnesses[*measure, seat] = r.STATUS
        return slice(start, self.width)

    def _points(self, key: m.Key, of_winners: m.Key, seats: int) -> int:
        if key not in self.columns:
            self._column(key, seats)
            self._column(of_winners, self.whole)
            self._witnesses[key] = self._witnesses[of_winners] = self._block(1).start
        return self.columns[key]

    def _line(self, score: CheckedScore) -> list[int]:
        """List the first column of the whole line, and then that of each of its items."""
        lines = [(score.name, item) for item in (None, *self._item_words(score.item))]
        seats = self.rules.players
        return [self._points((m.SCORE_LINE, *one), (m.WINNERS_LINE, *one), seats) for one in lines]

    def _item_words(self, item: Type | None) -> list[str]:
        """Other items than these, such as numbers, have no end of values, so they are not split."""
        rules, looks = self.rules, each_look(self.rules)
        match type_ := item and certain(item):
            case CardType():
                words = [HIDDEN, *(kind.looks[face].record[LABEL] for kind, face in looks)]
            case FaceOf():
                words = [HIDDEN_FACE]
                words += (face_words(kind, face) if face != NO_FACE else "" for kind, face in looks)
            case Enum():
                words = [HIDDEN, *(fixed_word(type_, value) for value in range(len(type_.values)))]
            case _ if type_ is not None and type_ in (PLAYER, TEAM):
                count = rules.players if type_ is PLAYER else rules.teams
                words = [HIDDEN, *(fixed_word(type_, value) for value in range(count))]
            case _:
                return []
        words.insert(NONE_ITEM, fixed_word(type_, None))
        return words

    def _use(self, measure: str, group: str, name: str) -> int:
        if (measure, Way.PLAYED, group, name) not in self.columns:
            for way in Way:
                self._column(key := (measure, way, group, name))
                self._column((m.USERS, key))
                self._column((m.USERS_WINS, key), self.whole)
        return self.columns[measure, Way.PLAYED, group, name]

    def _look(self, kind: CardKind, face: int) -> list[int]:
        rows = [self._use(m.ROW, *row) for row in self.uses.rows_of(kind, face)]
        return [self._use(m.CARD, kind.type.name, kind.label), *rows]

    def action(self, name: str, span: Span, picks: Sequence[Type]) -> r.ActionFacts:
        """Describe an action whose stages bind values of these types."""
        handling = self.uses.handlings[name, span]
        stages: list[r.StageFacts] = []
        for picked, role in zip(map(certain, picks), handling.roles, strict=True):
            member, rows = certain(picked.item) if isinstance(picked, ListOf) else picked, []
            if not stages and isinstance(member, Enum) and self.uses.names_row(member, handling):
                rows = [self.columns[m.ROW, Way.PLAYED, member.name, row] for row in member.values]
            what, are_several = what_is(as_counted(member)), isinstance(picked, ListOf)
            stages.append(
                plain(r.StageFacts, what=what, are_several=are_several, role=role, rows=rows)
            )
        kinds = self.rules.zone_kinds.values()
        supplies = [False, *(kind in handling.supplies for kind in kinds)]
        return plain(
            r.ActionFacts,
            taken=self.columns[m.ACTION, name],
            played_with=self.columns[m.PLAYED_WITH, name],
            stages=stages,
            supplies=supplies if handling.supplies else [],
        )

    def recorder(self) -> r.Recorder:
        rules, seats = self.rules, range(self.rules.players)
        cards: list[r.TrackedCard] = []
        first_look = 0
        for kind in rules.kinds:
            cards += (plain(r.TrackedCard, first_look=first_look) for _ in kind.copies)
            first_look += len(kind.looks)
        kinds = {kind: number for number, kind in enumerate(rules.zone_kinds.values(), 1)}
        endings = [
            plain(
                r.EndingFacts,
                column=self.columns[m.ENDING, ending.name],
                names_winners=ending.result is Result.WIN,
            )
            for ending in self.compiled.checked.endings
        ]
        return plain(
            r.Recorder,
            whole=self.whole,
            scores=self.scores.start,
            wins=self.wins.start,
            outright_wins=self.outright_wins.start,
            skips=self.skips.start,
            uses=self._uses.start,
            uses_end=self._uses.stop,
            zones=[self._zone(zone, kinds.get(zone.kind, 0)) for zone in rules.zones],
            endings=endings,
            looks=self._looks,
            seats=[plain(r.SeatState, side=seat % sides_of(rules)) for seat in seats],
            cards=cards,
            picks=[plain(r.Pick) for _ in range(len(cards) * len(seats))],
        )

    def _zone(self, zone: Zone, kind: int) -> r.ZoneFacts:
        owners: Sequence[int] = ()
        if zone.kind.per is PLAYER:
            owners = [zone.owner]
        elif zone.kind.per is TEAM:
            owners = range(zone.owner, self.rules.players, self.rules.teams)
        return plain(
            r.ZoneFacts,
            host=NOBODY if zone.host is None else zone.host,
            owners=sum(1 << seat for seat in owners),
            kind=kind,
            landing=self.uses.landing(zone.kind),
            is_hand=zone.kind.seen_by in (SeenBy.OWNER, SeenBy.OTHERS),
        )

    def lead_tracker(self, recorder: r.Recorder) -> LeadTracker:
        return plain(
            LeadTracker,
            recorder=recorder,
            sign=-1 if self.rules.lowest_wins else 1,
            score_leads=self.score_leads.start,
            estimate_leads=self.estimate_leads.start,
            halfway_scores=self.halfway_scores.start,
            scores=[0] * MOST_ROUNDS * self.rules.players,
            leaders=[0] * MOST_ROUNDS,
            favourites=[0] * MOST_ROUNDS,
            estimates=[0] * self.rules.players,
        )

"""Says what a seat is asked, with all that a person needs to choose without a surprise."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.memo import cached_property
from tablerules.engine.moves.choices import Choice, ChoiceBuilder
from tablerules.engine.moves.decisions import LegalMove, legal_moves
from tablerules.engine.moves.stages import DONE, unpicked
from tablerules.engine.occupancy import is_laid
from tablerules.engine.seen_values import describe, seen_value, zone_name
from tablerules.engine.sight import cards_in_view, places_in_view, sees
from tablerules.engine.table import EARLIER, Action, Stage, Table
from tablerules.game.game import Race, State
from tablerules.game.internals import present_table
from tablerules.knowledge.secret_reads import cards_in, if_known
from tablerules.match.open_picks import (
    OpenPick,
    broken_rule,
    current_pick,
    open_picks,
    why_none,
    why_not,
)
from tablerules.match.scenes.scene import Spot
from tablerules.match.scenes.scene_builder import SceneBuilder
from tablerules.match.session.seats import SeatNames
from tablerules.model.looks import BOARDS, CardLook
from tablerules.model.rules import Asking, Zone
from tablerules.model.sorts import card_sorts, unpacked
from tablerules.model.types import (
    FACE,
    LABEL,
    PLAYER,
    CardType,
    Either,
    FaceOf,
    ListOf,
    Type,
    certain,
)
from tablerules.model.value_words import SeatNumber, SeenValue, TeamNumber, ZoneName, with_full_stop

Remarks = Callable[[OpenPick, Any], str]  # It gives the remark on picking an item.
_MOST_BARRED = 60


@dataclass(frozen=True, slots=True)
class MoveOption:
    move: str  # Hand this to `Match.play`.
    action: str  # This is the action's name, in words.
    label: str  # It names what is picked, or else the move.
    text: str = ""  # It says what the action does.
    spots: tuple[Spot, ...] = ()  # It is picked at these, or else needs a button.
    look: CardLook | None = None  # It picks a card or a face with this look.
    cell: str = ""  # It picks the board's cell of this name.
    number: str = ""  # Typing these digits selects it.
    remark: str = ""  # The ruleset may say "earns the bonus".
    warning: str = ""  # It says what would be filled in. Ask before making such a move.
    refuses: bool = False  # It is `decline`, `done` or `wait`.
    # A set has an option for each member, which has no move. See `Prompt.next_picks`.
    members: tuple["MoveOption", ...] = ()
    player: int | None = None  # It picks this seat, whose name on the table works like its button.


@dataclass(frozen=True, slots=True)
class Barred:
    """Says why an action or a card cannot be picked."""

    label: str
    reason: str
    spot: Spot | None = None


@dataclass(frozen=True)
class Prompt:
    seat: int
    # Sets may be thousands, of which few are ever shown. Here they have only their members.
    outlines: tuple[MoveOption, ...]
    barred: tuple[Barred, ...] = ()
    begun: tuple[str, ...] = ()  # These are the picks so far, in words.
    picked: tuple[Spot, ...] = ()  # They picked these.
    stage: str = ""  # Once a move has begun, it says what is chosen: "payment, 1 of 2".
    secret: bool = False  # Others choose at the same time.
    race: Race | None = None
    offer: MoveOption | None = None  # There is one if taking or declining it is all there is.
    in_full: Callable[[MoveOption], MoveOption] = field(
        default=lambda one: one, compare=False, repr=False
    )

    @cached_property
    def options(self) -> tuple[MoveOption, ...]:
        return tuple(map(self.in_full, self.outlines))

    @cached_property
    def places(self) -> set[ZoneName]:
        options = {id(one): one for option in self.outlines for one in option.members or (option,)}
        return {spot.place for option in options.values() for spot in option.spots}

    def next_picks(self, chosen: Sequence[Spot] = ()) -> list[MoveOption]:
        """List what to offer for a set, which is one move but is picked member by member.

        An option without a move adds its one spot to those that are `chosen`.
        """
        found: dict[object, MoveOption] = {}
        met: set[int] = set()  # Sets share the options of their members.
        for option in self.outlines:
            missing = _missing(option.members, chosen)
            if missing is None:
                continue
            if not missing or not all(member.spots for member in option.members):
                if not (missing and chosen):
                    found[option.move] = self.in_full(option)
            elif not met.issuperset(map(id, missing)):
                met.update(map(id, missing))
                for member, spot in ((one, spot) for one in missing for spot in one.spots):
                    if spot not in chosen and (option.action, spot) not in found:
                        found[option.action, spot] = replace(member, spots=(spot,))
        actions = {action: n for n, action in enumerate({one.action: 0 for one in self.outlines})}
        return sorted(
            found.values(), key=lambda option: (actions[option.action], bool(option.move))
        )


def _missing(members: Sequence[MoveOption], chosen: Sequence[Spot]) -> Sequence[MoveOption] | None:
    """List the members that are still to be chosen, or None if the set lacks a chosen one."""
    for spot in chosen:
        for place, member in enumerate(members):
            if spot in member.spots:
                members = [*members[:place], *members[place + 1 :]]
                break
        else:
            return None
    return members


def prompt(
    state: State, seat: int, scenes: SceneBuilder, names: SeatNames, remarks: Remarks
) -> Prompt:
    """Build the prompt of a seat that is to move."""
    table = present_table(state)
    assert table.decision is not None
    table.fuel = WORK_PER_MOVE
    builder = _PromptBuilder(table, seat, scenes, names, remarks)
    options = builder.outlines()
    spots, barred = {spot for one in options for spot in one.spots}, dict[object, Barred]()
    for one in if_known(lambda: [*builder.barred()]) or ():
        if one.spot not in spots:  # Another action may take the card.
            barred.setdefault(one.spot or one.label, one)
    is_offer = table.decision.kind is Asking.MAY and len(options) == 2 and options[1].refuses
    offer = builder.in_full(options[0]) if is_offer else None
    return Prompt(
        seat,
        options,
        tuple(barred.values())[:_MOST_BARRED],
        tuple(_in_words(builder.earlier, seat, names)),
        builder.picked,
        _stage(table, current_pick(table, seat)),
        table.decision.kind is Asking.SEALED,
        state.race,
        offer if offer and not offer.warning else None,
        builder.in_full,
    )


def _stage(table: Table, pick: OpenPick | None) -> str:
    if pick is None or pick.stage.size is None:
        return spoken(pick.stage.name) if pick else ""
    fewest, most = pick.stage.size(table, pick.bound)
    most = min(most, len(pick.stage.source(table, pick.bound)))
    total = f"up to {most}" if fewest < most else most
    return f"{spoken(pick.stage.name)}, {len(pick.picked) + 1} of {total}"


def _earlier_picks(table: Table, seat: int, builder: ChoiceBuilder) -> list[Choice]:
    earlier, made = table.clone(), []
    while before := earlier.drafts[seat][EARLIER]:
        text, earlier.drafts[seat] = before
        made.append(builder.choice(next(m for m in legal_moves(earlier, seat) if m.text == text)))
    return made[::-1]


def _in_words(earlier: list[Choice], seat: int, names: SeatNames) -> list[str]:
    """Put earlier picks into words. A face stands for the card that was picked before it."""
    words: list[str] = []
    for before, choice in zip([None, *earlier], earlier, strict=False):
        same_card = before and (before.zone, before.number) == (choice.zone, choice.number)
        if same_card and choice.card and choice.card.face:
            words[-1] = choice.card.label
        elif choice.zone and not choice.card:
            words.append(names.place(choice.zone, speaker=seat))
        else:
            words.append(names.words(choice.words))
    return [f"{spoken(one.action)} {words[0]}".rstrip() for one in earlier[:1]] + words[1:]


class _PromptBuilder:
    def __init__(
        self, table: Table, seat: int, scenes: SceneBuilder, names: SeatNames, remarks: Remarks
    ) -> None:
        self.table, self.seat, self.scenes, self.names = table, seat, scenes, names
        self._remarks, self._builder = remarks, ChoiceBuilder(table, seat)
        self.earlier = _earlier_picks(table, seat, self._builder)
        self.picked = tuple(
            Spot(one.zone, one.number) for one in self.earlier if one.zone is not None
        )
        self._moves = {move.text: move for move in legal_moves(table, seat)}
        self._sets = {text: self._builder.members(move) for text, move in self._moves.items()}
        plain = (move for text, move in self._moves.items() if not self._sets[text])
        self._choices = {move.text: self._builder.choice(move) for move in plain}
        self._wheres = {(one.zone, one.number) for one in self._choices.values()}
        self._members: dict[tuple[Stage, str], MoveOption] = {}
        self._copies: dict[int, dict[object, list[Spot]]] = {}  # by zone, and then by likeness

    def outlines(self) -> tuple[MoveOption, ...]:
        return tuple(map(self._outline, self._moves.values()))

    def _outline(self, move: LegalMove) -> MoveOption:
        if not (items := self._sets[move.text]):
            return self._option(self._choices[move.text], move)
        stage, known = move.stage, self._members
        members = [known.get((stage, repr(item))) or self._member(move, item) for item in items]
        return MoveOption(
            move.text, members[0].action, "", move.action.text, members=tuple(members)
        )

    def _member(self, move: LegalMove, item: Any) -> MoveOption:
        stage = move.stage
        assert isinstance(stage.type, ListOf)
        option = self._located(self._builder.member(move, item), certain(stage.type.item), item)
        return self._members.setdefault((stage, repr(item)), option)

    def in_full(self, outline: MoveOption) -> MoveOption:
        if not outline.members:
            return outline
        move, self.table.fuel = self._moves[outline.move], WORK_PER_MOVE
        return replace(self._option(self._builder.choice(move), move), members=outline.members)

    def _option(self, choice: Choice, move: LegalMove) -> MoveOption:
        pick = current_pick(self.table, self.seat) or OpenPick(move.action, move.bound)
        action, item = spoken(choice.action), move.item
        if pick.action.refusal:
            others = (spoken(one.action.name) for one in self._moves.values() if one is not move)
            what = joined(dict.fromkeys(others), "or") if choice.action == "decline" else ""
            return MoveOption(choice.move, action, f"{action} {what}".strip(), refuses=True)
        if choice.stage is None or item is DONE:
            return MoveOption(choice.move, action, choice.words or action, choice.text)
        option = self._located(choice, pick.stage.type, item)
        warning, remark = if_known(lambda: self._warning(pick, item)), self._remarks(pick, item)
        return (
            replace(option, remark=remark, warning=warning or "") if remark or warning else option
        )

    def _located(self, choice: Choice, type_: Type, item: Any) -> MoveOption:
        type_, item = unpacked(type_, item)
        table, cards = self.table, cards_in(type_, item)
        zone = None
        if choice.zone is not None:
            zone = table.rules.zones[
                places_in_view(table, self.seat, cards[0])[0] if cards else item
            ]
        cell = ""
        layout = zone and self.scenes.looks.zones[zone.kind.name].layout
        if zone and layout in BOARDS and not (cards and layout == "map"):  # A place may hold many.
            key = zone.kind.key and describe(table, self.seat, zone.kind.key, zone.key)
            cell = key or str(choice.number or "")
        return MoveOption(
            choice.move,
            spoken(choice.action),
            self.names.words(choice.words),
            choice.text,
            self._spots(choice, type_, item),
            self.scenes.look(choice.card, zone.kind.name) if choice.card and zone else None,
            cell,
            self._number(choice, type_, item, zone),
            player=item if certain(type_) is PLAYER else None,
        )

    def _number(self, choice: Choice, type_: Type, item: Any, zone: Zone | None) -> str:
        """Find the number of the place, or else the amount, the seat or the one in a label."""
        if zone and isinstance(type_, CardType) and zone.kind.ordered and zone.kind.capacity != 1:
            return str(choice.number)
        if zone and zone.kind.key and not isinstance(type_, FaceOf):
            type_, item = zone.kind.key, zone.key
        return _digits(seen_value(self.table, self.seat, type_, item))

    def _spots(self, choice: Choice, type_: Type, item: Any) -> tuple[Spot, ...]:
        """Find where to pick. Any of several equal cards in an unordered zone makes their move."""
        if choice.zone is None:
            return ()
        if not isinstance(type_, CardType):
            one_card = self._wheres == {(choice.zone, choice.number)} and len(self._choices) == len(
                self._moves
            )
            return () if one_card and choice.card else (Spot(choice.zone, choice.number),)
        table = self.table
        zone = table.where[item]
        if is_laid(table, item):
            further = places_in_view(table, self.seat, item)[1:]
            heights = ((z, cards_in_view(table, self.seat, z).index(item) + 1) for z in further)
            return Spot(choice.zone, choice.number), *(
                Spot(zone_name(table, z), n) for z, n in heights
            )
        if table.rules.zones[zone].kind.ordered or not sees(table, self.seat, item):
            return (Spot(choice.zone, choice.number),)
        if zone not in self._copies:
            alike = self._copies[zone] = {}
            for card in table.zones[zone]:
                if sees(table, self.seat, card):
                    alike.setdefault(self._likeness(card), []).append(self._spot(card))
        copies = self._copies[zone][self._likeness(item)]
        free = (one for one in copies if one.number == choice.number or one not in self._wheres)
        spots = tuple(one for one in free if one not in self.picked)
        return spots or (Spot(choice.zone, choice.number),)

    def _likeness(self, card: int) -> tuple[int, int]:
        """Return the card's kind and face. Its record may hold a map, and so cannot be a key."""
        return self.table.kinds[card], self.table.cards[card][FACE]

    def _spot(self, card: int) -> Spot:
        return Spot(*self._builder.where(card))

    def _warning(self, pick: OpenPick, item: Any) -> str:
        """Say which later stages would be filled in, as that may cost a face or cards."""
        table, action = self.table, pick.action
        if pick.stage.size or len(pick.bound) + 1 not in action.stage_after:
            return ""
        bound = pick.stage.settle(table, pick.bound, item)[1]
        sentences = []
        for place in range(len(pick.bound) + 1, len(bound)):
            stage, value = action.stage_after[place], bound[place]
            items = stage.source(table, bound[:place])
            # That a tile fits only one way costs nothing that a player would miss.
            if isinstance(stage.type, FaceOf) and len(items) > 1 and not stage.type.card.edges:
                sentences.append(f"It can only be played as {self._face(value)}.")
                for one in items:
                    if one != value:
                        reason = why_not(table, action, (*bound[:place], one))
                        sentences.append(f"{self._face(one)}: {self.names.words(reason)}.")
            elif card_sorts(stage.type) and stage.size and value:
                words = self.names.words(seen_value(table, self.seat, ListOf(stage.type), value))
                sentences.append(f"The {spoken(stage.name)} can only be {words}.")
        return " ".join(sentences)

    def _face(self, face: tuple[int, int]) -> str:
        table, (card, index) = self.table, face
        if not sees(table, self.seat, card):
            return "a hidden face"
        return str(table.rules.kinds[table.kinds[card]].looks[index].record[LABEL])

    def barred(self) -> Iterator[Barred]:
        table, offers = self.table, dict[Action, list[Any]]()
        for move in self._moves.values():
            offers.setdefault(move.action, []).append(move.item)
        for pick in open_picks(table, self.seat):
            action, bound = pick.action, pick.bound
            items = [item for item in offers.get(action, ()) if item is not DONE]
            if action not in offers:
                reason = broken_rule(table, action.conditions, bound)
                if not reason and action.stages and pick.stage.source(table, bound):
                    reason = why_none(table, action, bound)
                if reason:
                    yield Barred(spoken(action.name), self._sentence(reason))
            elif action.stages and isinstance(pick.stage.type, CardType | FaceOf | Either):
                yield from self._barred_cards(pick, items)

    def _barred_cards(self, pick: OpenPick, legal: list[Any]) -> Iterator[Barred]:
        table, stage = self.table, pick.stage
        is_face = isinstance(stage.type, FaceOf)
        if stage.is_left_out(legal):
            return

        def likeness(item: Any) -> object:
            card = item[0] if is_face else item
            if card < 0:  # It is of another sort.
                return card
            return table.where[card], self._likeness(card), is_face and item[1]

        allowed = set(map(likeness, legal))
        for item in unpicked(stage.source(table, pick.bound), pick.picked):
            card = item[0] if is_face else item
            if (card < 0 or sees(table, self.seat, card)) and likeness(item) not in allowed:
                reason = f"It fits no {spoken(stage.name)}"
                if stage.size is None:
                    reason = why_not(table, pick.action, (*pick.bound, item)) or reason
                seen = seen_value(table, self.seat, stage.type, item)
                label = self._face(item) if is_face else self.names.words(seen)
                spot = None if is_face or card < 0 else self._spot(card)
                yield Barred(label, self._sentence(reason), spot)

    def _sentence(self, reason: str) -> str:
        return self.names.words(with_full_stop(reason))


def _digits(value: SeenValue) -> str:
    """Find the number by which a value goes. An author's label may end in one, as `red 5` does."""
    match value:
        case [*_, last]:
            return _digits(last)
        case SeatNumber() | TeamNumber():
            return str(value + 1)
        case int() | str():
            last_word = spoken(str(value)).rpartition(" ")[2]
            return last_word if last_word.isdecimal() else ""
    return ""

"""Says what a seat is asked, with all that a person needs to choose without a surprise."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.moves.choices import Choice
from tablerules.engine.moves.stages import DONE, unpicked
from tablerules.engine.occupancy import is_laid
from tablerules.engine.seen_values import describe, seen_value, zone_name
from tablerules.engine.sight import cards_in_view, number_in_view, places_in_view, sees
from tablerules.engine.table import Table
from tablerules.game.game import Race, State
from tablerules.game.internals import stages_begun, table_of
from tablerules.knowledge.secret_reads import cards_in, if_known
from tablerules.match.open_picks import (
    OpenPick,
    broken_rule,
    current_pick,
    offered,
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
from tablerules.model.types import LABEL, PLAYER, CardType, Either, FaceOf, ListOf, Type, certain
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
    # A set has an option for each member, whose move is the set's. See `next_picks`.
    members: tuple["MoveOption", ...] = ()
    player: int | None = None  # It picks this seat, whose name on the table works like its button.


@dataclass(frozen=True, slots=True)
class Barred:
    """Says why an action or a card cannot be picked."""

    label: str
    reason: str
    spot: Spot | None = None


@dataclass(frozen=True, slots=True)
class Prompt:
    seat: int
    options: tuple[MoveOption, ...]
    barred: tuple[Barred, ...] = ()
    begun: tuple[str, ...] = ()  # These are the picks so far, in words.
    picked: tuple[Spot, ...] = ()  # They picked these.
    stage: str = ""  # Once a move has begun, it says what is chosen: "payment, 1 of 2".
    secret: bool = False  # Others choose at the same time.
    race: Race | None = None
    offer: MoveOption | None = None  # There is one if taking or declining it is all there is.

    @property
    def places(self) -> set[ZoneName]:
        options = (one for option in self.options for one in (option, *option.members))
        return {spot.place for option in options for spot in option.spots}


def prompt(
    state: State, seat: int, scenes: SceneBuilder, names: SeatNames, remarks: Remarks
) -> Prompt:
    """Build the prompt of a seat that is to move."""
    table = table_of(state).clone()
    assert table.decision is not None
    table.fuel = WORK_PER_MOVE
    choices, earlier = state.choices(seat), _earlier_picks(state, seat)
    picked = tuple(Spot(one.zone, one.number) for one in earlier if one.zone is not None)
    builder = _PromptBuilder(table, seat, scenes, names, remarks, choices, picked)
    options = tuple(map(builder.option, choices, offered(table, seat)))
    spots, barred = {spot for one in options for spot in one.spots}, dict[object, Barred]()
    for one in if_known(lambda: [*builder.barred()]) or ():
        if one.spot not in spots:  # Another action may take the card.
            barred.setdefault(one.spot or one.label, one)
    is_offer = table.decision.kind is Asking.MAY and len(options) == 2 and options[1].refuses
    return Prompt(
        seat,
        options,
        tuple(barred.values())[:_MOST_BARRED],
        tuple(_in_words(earlier, seat, names)),
        picked,
        _stage(table, current_pick(table, seat)),
        table.decision.kind is Asking.SEALED,
        state.race,
        options[0] if is_offer and not options[0].warning else None,
    )


def _stage(table: Table, pick: OpenPick | None) -> str:
    if pick is None or pick.stage.size is None:
        return spoken(pick.stage.name) if pick else ""
    fewest, most = pick.stage.size(table, pick.bound)
    most = min(most, len(pick.stage.source(table, pick.bound)))
    total = f"up to {most}" if fewest < most else most
    return f"{spoken(pick.stage.name)}, {len(pick.picked) + 1} of {total}"


def _earlier_picks(state: State, seat: int) -> list[Choice]:
    earlier, made = state.clone(), []
    for move in reversed(stages_begun(state, seat)):
        earlier.take_back(seat)
        made.append(next(one for one in earlier.choices(seat) if one.move == move))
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


@dataclass(frozen=True)
class _PromptBuilder:
    table: Table
    seat: int
    scenes: SceneBuilder
    names: SeatNames
    remarks: Remarks
    choices: Sequence[Choice]
    picked: Sequence[Spot]

    def option(self, choice: Choice, offer: tuple[str, OpenPick, Any]) -> MoveOption:
        _, pick, item = offer
        action = spoken(choice.action)
        if pick.action.refusal:
            others = dict.fromkeys(spoken(one.action) for one in self.choices if one is not choice)
            what = joined(others, "or") if choice.action == "decline" else ""
            return MoveOption(choice.move, action, f"{action} {what}".strip(), refuses=True)
        if choice.stage is None or item is DONE:
            return MoveOption(choice.move, action, choice.words or action, choice.text)
        option = self._located(choice, pick.stage.type, item)
        if choice.members and isinstance(pick.stage.type, ListOf):
            type_ = certain(pick.stage.type.item)
            pairs = zip(choice.members, item, strict=True)
            option = replace(option, members=tuple(self._located(c, type_, i) for c, i in pairs))
        warning = if_known(lambda: self._warning(pick, item)) or ""
        return replace(option, remark=self.remarks(pick, item), warning=warning)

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
            one_card = all((c.zone, c.number) == (choice.zone, choice.number) for c in self.choices)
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
        others = {one.number for one in self.choices if one.zone == choice.zone} - {choice.number}
        copies = (
            self._spot(card)
            for card in table.zones[zone]
            if sees(table, self.seat, card) and table.cards[card] == table.cards[item]
        )
        spots = (one for one in copies if one.number not in others and one not in self.picked)
        return tuple(spots) or (Spot(choice.zone, choice.number),)

    def _spot(self, card: int) -> Spot:
        zone = zone_name(self.table, places_in_view(self.table, self.seat, card)[0])
        return Spot(zone, number_in_view(self.table, self.seat, card))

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
        table, offers = self.table, list(offered(self.table, self.seat))
        for pick in open_picks(table, self.seat):
            action, bound = pick.action, pick.bound
            items = [item for _, one, item in offers if one.action is action and item is not DONE]
            if all(one.action is not action for _, one, _ in offers):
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
            return table.where[card], table.cards[card], is_face and item[1]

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


def next_picks(options: Sequence[MoveOption], chosen: Sequence[Spot]) -> list[MoveOption]:
    """List what to offer for a set, which is one move but is picked member by member.

    An option without a move adds its one spot to those that are `chosen`.
    """
    found: list[MoveOption] = []
    offered: set[tuple[str, Spot]] = set()
    for option in options:
        if not option.members or not all(member.spots for member in option.members):
            if not chosen:
                found.append(option)
            continue
        missing = _missing(option.members, chosen)
        if missing == []:
            found.append(option)
        for member in missing or ():
            for spot in member.spots:
                if spot not in chosen and (option.action, spot) not in offered:
                    offered.add((option.action, spot))
                    found.append(replace(member, move="", spots=(spot,)))
    actions = [option.action for option in options]
    return sorted(found, key=lambda option: (actions.index(option.action), bool(option.move)))


def _missing(members: Sequence[MoveOption], chosen: Sequence[Spot]) -> list[MoveOption] | None:
    """List the members that are still to be chosen, or None if the set lacks a chosen one."""
    rest = list(members)
    for spot in chosen:
        member = next((one for one in rest if spot in one.spots), None)
        if member is None:
            return None
        rest.remove(member)
    return rest

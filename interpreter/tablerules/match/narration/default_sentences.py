"""The words for a move and for card traffic, where the ruleset has no sentence of its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tablerules.diagnostics.wording import capital, counted, joined, plural, spoken
from tablerules.knowledge.events import (
    Event,
    MoveEvent,
    RollEvent,
    SayEvent,
    SetEvent,
    ShowEvent,
    ShuffleEvent,
    TellEvent,
    card_list,
)
from tablerules.model.value_words import SeatNumber, SeenValue, TeamNumber, Wording

# An action's name may be a noun, or in another language, so only these are taken for verbs.
_VERBS = frozenset(
    """
    accept accuse add advance announce answer arrest ask assign attack bank bet bid block bluff
    build buy call capture cast challenge check choose claim collect continue cook craft cut deal
    declare defend deliver deploy dig discard donate double doubt draft draw drive drop eat equip
    exchange explore feed fight fish flip fly fold follow forge gain gather give go grow guard guess
    harvest heal hide hint hire hit hold hunt inspect invest jump keep kill knock lay lead leave
    load look make mark meld mine move name nominate offer open order pass pay peek pick place plant
    play produce propose protect pull purchase push put raise recruit remove repair reroll reserve
    resolve rest retreat return reveal roll sail score search sell send set share show skip slap sow
    spend split stand stash stay steal stop summon surrender swap take tell throw trade train trash
    travel treat turn unload upgrade use visit vote wait walk withdraw work
    """.split()  # noqa: SIM905
)
_GETTING = ("takes", "draws", "buys", "gains", "collects", "steals", "picks")
_HANDLING = ("flips", "turns", "reveals", "discards", "plays", "lays")
_MOST_NAMED = 6
NOTES = (SayEvent, ShowEvent, TellEvent)  # the events by which the rules tell the players something


class MoveClause(NamedTuple):
    """A sentence about what someone does, in parts, so that two can be joined."""

    who: SeatNumber | TeamNumber
    verb: str  # "draws", "chooses the suit"
    what: str = ""
    ending: str = ""  # " from the deck"
    colon: bool = False  # the verb cannot take the object as it is

    def sentence(self, names: Wording) -> str:
        what = self.what and f"{':' if self.colon else ''} {self.what}"
        return f"{names.opening(self.who)} {self.verb}{what}{self.ending}."


class Detail(NamedTuple):
    place: int  # of its event in the list
    event: Event
    text: str
    clause: MoveClause | None = None


def move_clause(
    seat: int, action: str, picks: Sequence[tuple[str, str]], direct: bool
) -> MoveClause:
    """Word a move from its choices' names and words. A `direct` first one can follow a verb."""
    verb, rest = _verb_and_rest(action)
    verb = _third_person(verb) if verb else "chooses"
    if not picks:
        return MoveClause(SeatNumber(seat), verb, rest)
    more = "; ".join(f"{spoken(name)}: {words}" for name, words in picks[1:])
    does, ending = f"{verb} {rest}" if rest else verb, more and f" ({more})"
    return MoveClause(SeatNumber(seat), does, picks[0][1], ending, colon=bool(rest) or not direct)


def offer_clause(seat: int, action: str, card: str) -> MoveClause:
    """The move of an action whose one choice only says which card it is about."""
    if _verb_and_rest(action)[0]:
        return move_clause(seat, action, [("", card)], direct=True)
    return MoveClause(SeatNumber(seat), f"uses the {spoken(action)} of", card)


def refusal_sentence(who: str, actions: Iterable[str]) -> str:
    what = (f"{'to' if _verb_and_rest(one)[0] else 'the'} {spoken(one)}" for one in actions)
    return f"{who} declines {joined(what)}."


def _verb_and_rest(action: str) -> tuple[str, str]:
    """Split an action's name. The verb is empty if the name does not begin with one."""
    verb, _, rest = action.partition("_")
    return (verb, spoken(rest)) if verb in _VERBS else ("", spoken(action))


def _third_person(verb: str) -> str:
    return f"{verb}es" if verb.endswith("o") else plural(verb)


class DetailWriter(NamedTuple):
    """Words what came of a move, more briefly than its events do."""

    names: Wording
    players: int
    hands: set[str]  # the zones that are laid out as one, by their spoken names

    def is_housekeeping(self, event: Event) -> bool:
        """Say whether cards are only tidied away or shuffled, or a counter is reset."""
        if isinstance(event, SetEvent):
            return not event.value and type(event.value) in (int, bool, list, type(None))
        if not isinstance(event, MoveEvent):
            return isinstance(event, ShuffleEvent)
        source, target = event.source, event.target
        if source.owner is not None and target.owner is not None:
            return _is_same(source.owner, target.owner) and target.local not in self.hands
        return source.owner is not None and source.local not in self.hands

    def details(self, events: Sequence[Event]) -> Iterator[Detail]:
        """A sentence for each event that needs one."""
        merged = _merged(events)
        deals: dict[object, list[Event]] = {}
        for event in merged.values():
            if deal := _deal(event):
                deals.setdefault(deal, []).append(event)
        for place, event in merged.items():
            alike = deals.get(_deal(event), [])
            unseen = any(one.card.hidden for other in alike for one in other.cards)
            if unseen and 1 < self.players == len(alike) == len({one.target for one in alike}):
                if event is alike[-1]:
                    text = f"Each seat gets {counted(len(event.cards), 'card')}."
                    yield Detail(place, event, text)
            elif clause := self._clause(event):
                yield Detail(place, event, clause.sentence(self.names), clause)
            else:
                yield Detail(place, event, self._sentence(event))

    def joined_to(self, move: MoveClause, detail: Detail) -> MoveClause | None:
        """One clause for a move and its first card traffic, where they say much the same."""
        event, traffic = detail.event, detail.clause
        is_bare = not move.what and not move.ending
        if traffic and _is_same(traffic.who, move.who):
            # The move may have named the cards, or their number.
            objects = ("", traffic.what, str(len(event.cards)))
            is_plain = not move.colon and not move.ending and move.what in objects
            if move.verb == traffic.verb and is_plain:
                return traffic
            if is_bare and move.verb in _GETTING and isinstance(event, MoveEvent):
                return traffic._replace(verb=move.verb)
        if not isinstance(event, MoveEvent) or move.ending or _is_created(event):
            return None
        cards, is_own = self._cards(event), event.target.is_of(move.who)
        if move.what == cards and is_own:
            return move
        if move.colon and move.what == self.names.words(event.target):
            return MoveClause(move.who, move.verb, cards, f" at {move.what}")
        if is_bare and move.verb in _HANDLING and is_own and event.source.is_of(move.who):
            return move._replace(what=cards)
        return None

    def _clause(self, event: Event) -> MoveClause | None:
        """The event as what the owner of its cards does, if it can be told so."""
        if isinstance(event, RollEvent) and event.source.owner is not None:
            sides = event.sides(self.names)
            return MoveClause(event.source.owner, "rolls", sides) if sides else None
        if not isinstance(event, MoveEvent) or event.target.owner is None:
            return None
        giver, taker = event.source.owner, event.target.owner
        if _is_created(event):
            return None
        to_hand = event.target.local in self.hands
        is_drawn = to_hand and event.cards[0].number is not None
        if _is_same(giver, taker) and not _has_several_sources(event):
            return (
                MoveClause(taker, "draws" if is_drawn else "takes", self._cards(event))
                if to_hand
                else None
            )
        verb, source = "draws" if is_drawn and giver is None else "takes", self._whence(event)
        return MoveClause(taker, verb, self._cards(event), source and f" from {source}")

    def _sentence(self, event: Event) -> str:
        if isinstance(event, SetEvent):
            return self._change(event)
        if isinstance(event, RollEvent) and (sides := event.sides(self.names)):
            return f"The roll is {sides}."
        if not isinstance(event, MoveEvent):
            return event.sentence(self.names)
        way = f"{'goes' if len(event.cards) == 1 else 'go'} {'under' if event.to_bottom else 'to'}"
        text = f"{self._cards(event)} {way} {self.names.places(event.target)}."
        if _is_created(event):
            verb = "is" if len(event.cards) == 1 else "are"
            text = f"{self._cards(event)} {verb} created in {self.names.places(event.target)}."
        elif not event.target.in_play:
            text = f"{self._cards(event)} {'goes' if len(event.cards) == 1 else 'go'} out of play."
        source = self._whence(event)
        return f"From {source}, {text}" if source else capital(text)

    def _change(self, event: SetEvent) -> str:
        names, owner, value = self.names, event.owner, event.value
        if isinstance(value, bool) and isinstance(owner, SeatNumber | TeamNumber):
            who, flag = names.opening(owner), spoken(event.variable)
            if event.variable == "out":
                return f"{who} is out." if value else f"{who} is back in."
            return f"{who}: {flag}." if value else f"{who}: no longer {flag}."
        return f"{event.subject(names)}: {names.words(value)}."

    def _cards(self, event: Event) -> str:
        if len(event.cards) > _MOST_NAMED:
            return counted(len(event.cards), "card")
        cards = sorted(event.cards, key=lambda one: (one.card.hidden, one.card.label))
        return card_list(cards, self.names)

    def _whence(self, event: MoveEvent) -> str:
        is_told = event.source.in_play and not _has_several_sources(event)
        return self.names.places(event.source) if is_told else ""


def _is_same(one: SeenValue, other: SeenValue) -> bool:
    """Compare two owners, of which a seat and a team may have the same number."""
    return type(one) is type(other) and one == other


def _is_created(event: MoveEvent) -> bool:
    return not event.source.in_play and not event.quiet


def _has_several_sources(event: Event) -> bool:
    return len({one.zone for one in event.cards}) > 1


def _merged(events: Sequence[Event]) -> dict[int, Event]:
    """Join the moves from one kind of place to one place, and tell a variable only once."""
    merged: dict[int, Event] = {}
    earlier: dict[object, int] = {}
    for place, event in enumerate(events):
        key: object = place
        if isinstance(event, MoveEvent):
            key = event.source.local, event.target, event.to_bottom
            earlier = {k: n for k, n in earlier.items() if merged[n].target != event.source}
        elif isinstance(event, SetEvent):
            key = event.variable, event.owner
        elif isinstance(event, NOTES):
            earlier.clear()
        if key in earlier:
            event = replace(event, cards=merged.pop(earlier[key]).cards + event.cards)
        earlier[key], merged[place] = place, event
    return merged


def _deal(event: Event) -> object:
    """What the moves of one deal have in common, or None if the event can be no part of one."""
    if isinstance(event, MoveEvent) and event.target.owner is not None:
        return event.source.local, event.target.local, len(event.cards)
    return None

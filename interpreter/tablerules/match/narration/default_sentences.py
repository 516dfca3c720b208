"""The words for a move and for card traffic, where the ruleset has no sentence of its own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tablerules.diagnostics.wording import counted, joined, plural, spoken
from tablerules.knowledge.events import Event, capital, card_list, in_a_sentence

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
_OWNED = re.compile(r"((?:seat|team) \d+) (.+)")
_SET = re.compile(r"(.+?): now (.*)\.")
_FLAG = re.compile(r"((?:Seat|Team) \d+)'s (.+)")
_MOST_NAMED = 6
_RESETS = (": now 0.", ": now none.", ": now false.", ": now nothing.")
_NOWHERE = "out of play"
_GETTING = ("takes", "draws", "buys", "gains", "collects", "steals", "picks")
_HANDLING = ("flips", "turns", "reveals", "discards", "plays", "lays")


def move_sentence(who: str, action: str, picks: Sequence[tuple[str, str]], direct: bool) -> str:
    """`picks` are the choices' names and words. A `direct` first one can follow a verb."""
    verb, _, rest = spoken(action).partition(" ")
    if verb in _VERBS:
        does = f"{_third_person(verb)} {rest}".rstrip()
    else:
        does, direct = f"chooses {spoken(action)}", False
    if picks:
        does += f"{'' if direct and not rest else ':'} {picks[0][1]}"
    more = "; ".join(f"{spoken(name)}: {words}" for name, words in picks[1:])
    return capital(f"{who} {does}{f' ({more})' if more else ''}.")


def offer_sentence(who: str, action: str, card: str) -> str:
    """For an action whose one choice only says which card it is about."""
    if spoken(action).partition(" ")[0] in _VERBS:
        return move_sentence(who, action, [("", card)], True)
    return capital(f"{who} uses the {spoken(action)} of {card}.")


def refusal_sentence(who: str, actions: Iterable[str]) -> str:
    what = (f"{'to' if one.partition(' ')[0] in _VERBS else 'the'} {one}" for one in actions)
    return capital(f"{who} declines {joined(what)}.")


def _third_person(verb: str) -> str:
    return f"{verb}es" if verb.endswith("o") else plural(verb)


def is_housekeeping(event: Event, hands: set[str]) -> bool:
    """Outside a move, cards are tidied away or shuffled, and counters are reset."""
    giver, taker = (_OWNED.fullmatch(place) for place in _way(event))
    if event.kind != "move":
        return event.kind == "shuffle" or (event.kind == "set" and event.text.endswith(_RESETS))
    if giver and taker:
        return giver[1] == taker[1] and taker[2] not in hands
    return giver is not None and giver[2] not in hands


def details(
    events: Sequence[Event], players: int, hands: set[str]
) -> Iterator[tuple[int, Event, str]]:
    """A sentence for each event that needs one, after the event's place in the list."""
    merged = _merged(events)
    deals: dict[object, list[int]] = {}
    for place, event in merged.items():
        if deal := _deal(event):
            deals.setdefault(deal, []).append(place)
    for place, event in merged.items():
        alike = [merged[n] for n in deals.get(_deal(event), ())]
        unseen = any(one.card.hidden for other in alike for one in other.cards)
        if not (unseen and 1 < players == len(alike) == len({one.target for one in alike})):
            text = _value(event.text) if event.kind == "set" else event.text
            text = _roll(event) if event.kind == "roll" else text
            yield place, event, _traffic(event, hands) if event.kind == "move" else text
        elif event is alike[-1]:
            yield place, event, f"Each seat gets {counted(len(event.cards), 'card')}."


def joined_to(move: str, event: Event, text: str) -> str | None:
    """One sentence for a move and its first card traffic, where they say much the same."""
    head, (source, target) = move[:-1], _way(event)
    if event.kind == "roll" and text.startswith(f"{head} "):
        return text
    if event.kind != "move" or not (mover := _OWNED.fullmatch(head.replace("Seat", "seat", 1))):
        return None
    if text.startswith(f"{head} "):
        return text
    if (
        mover[2] in _GETTING
        and target.startswith(f"{mover[1]} ")
        and text.startswith(head[: -len(mover[2])])
    ):
        return f"{head} {text.split(' ', 3)[3]}"  # a bare verb gets the cards as its object
    if head.endswith(f" {_cards(event)}") and target.startswith(f"{mover[1]} "):
        return move
    if head.endswith(f": {target}"):
        return f"{head.removesuffix(f': {target}')} {_cards(event)} at {target}."
    is_own = all(place.startswith(f"{mover[1]} ") for place in (source, target))
    return f"{head} {_cards(event)}." if is_own and mover[2] in _HANDLING else None


def _way(event: Event) -> tuple[str, str]:
    return event.cards[0].zone if event.cards else "", event.target or ""


def _merged(events: Sequence[Event]) -> dict[int, Event]:
    """Moves from one kind of place to one place are joined, and a variable is told only once."""
    merged: dict[int, Event] = {}
    earlier: dict[object, int] = {}
    for place, event in enumerate(events):
        key: object = place
        if event.kind == "move":
            source, target = _way(event)
            key = _unowned(source), target, event.to_bottom
            earlier = {k: n for k, n in earlier.items() if merged[n].target != source}
        elif found := event.kind == "set" and _SET.fullmatch(event.text):
            key = found[1]
        elif event.kind in ("say", "show", "tell"):
            earlier.clear()
        if key in earlier:
            event = replace(event, cards=merged.pop(earlier[key]).cards + event.cards)
        earlier[key], merged[place] = place, event
    return merged


def _unowned(place: str) -> str:
    owned = _OWNED.fullmatch(place)
    return owned[2] if owned else place


def _deal(event: Event) -> object:
    source, target = _way(event)
    is_dealt = event.kind == "move" and _OWNED.fullmatch(target)
    return (_unowned(source), _unowned(target), len(event.cards)) if is_dealt else None


def _cards(event: Event) -> str:
    cards = sorted(event.cards, key=lambda one: (one.card.hidden, one.card.label))
    return counted(len(cards), "card") if len(cards) > _MOST_NAMED else card_list(cards)


def _traffic(event: Event, hands: set[str]) -> str:
    (source, target), cards = _way(event), _cards(event)
    giver, taker = _OWNED.fullmatch(source), _OWNED.fullmatch(target)
    several = len({one.zone for one in event.cards}) > 1
    whence = "" if several or source == _NOWHERE else f" from {_place(source)}"
    if taker and giver and taker[1] == giver[1] and not several:
        if taker[2] in hands:
            return capital(f"{taker[1]} {'draws' if event.cards[0].number else 'takes'} {cards}.")
    elif taker:
        verb = "draws" if event.cards[0].number and taker[2] in hands and not giver else "takes"
        return capital(f"{taker[1]} {verb} {cards}{whence}.")
    way = f"{'goes' if len(event.cards) == 1 else 'go'} {'under' if event.to_bottom else 'to'}"
    return capital(f"{whence.lstrip()}{', ' * bool(whence)}{cards} {way} {_place(target)}.")


def _roll(event: Event) -> str:
    owner = _OWNED.fullmatch(event.cards[0].zone)
    seen = joined(one.card.label for one in event.cards if not one.card.hidden)
    if not seen:
        return event.text
    return capital(f"{owner[1]} rolls {seen}.") if owner else f"The roll is {seen}."


def _place(place: str) -> str:
    return in_a_sentence(place, place[-1:].isdigit() or place == _NOWHERE)


def _value(text: str) -> str:
    found = _SET.fullmatch(text)
    if found and found[1].endswith("'s out"):
        who = found[1].removesuffix("'s out")
        return f"{who} is {'out' if found[2] == 'true' else 'back in'}."
    if found and found[2] in ("true", "false") and (flag := _FLAG.fullmatch(found[1])):
        return f"{flag[1]}: {'no longer ' * (found[2] == 'false')}{flag[2]}."
    return f"{found[1]}: {found[2]}." if found else text

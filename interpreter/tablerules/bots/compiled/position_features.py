"""The features of a position: what a seat knows of it, and for the critic also its secrets."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import Deed, Look, Variable
from tablerules.bots.compiled.hints import note_inklings
from tablerules.bots.compiled.network import joined
from tablerules.bots.compiled.rewards import margin, update_scores
from tablerules.bots.compiled.value_features import (
    SHARED,
    is_in_use,
    look_of,
    note_card,
    note_keys,
    note_probe,
    note_value,
    owner_of,
    seats_away,
    teams_away,
)
from tablerules.bots.compiled.workspace import mark, note, note_number, workspace
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import (
    EVERYONE,
    NOBODY,
    OTHERS,
    OWNER,
    TOP_ONLY,
    Action,
    Zone,
    rules,
)
from tablerules.fast.runtime.sight import looks_into, sees, spots
from tablerules.fast.runtime.table import (
    FACE_UP,
    card_at,
    draft_of,
    kind_of,
    known_by,
    piles,
    table,
    values,
)
from tablerules.fast.subset import address_of, fill_bytes, inline
from tablerules.model.rules import OUT_OF_PLAY

_SEAT, _TURN, _OFFERED, _BEGUN, _PICKED, _ACT, _SIZE, _TOP, _MARGIN, _SCORE, _SECRET = range(1, 12)
_FEW = 6  # cards of an ordered hand are noted with their places


@inline
def deed_of(action: Action) -> Deed:
    return workspace.outline.refusal if action.is_refusal else workspace.outline.deeds[action.index]


def note_position() -> None:
    fill_bytes(address_of(workspace.tallies), 0, 8 * len(workspace.tallies))
    for heap in workspace.heaps:
        heap.cards = 0
    mark(joined(_SEAT, rules.players), workspace.seat)
    if table.turns is not None:
        mark(joined(_TURN, table.turns.direction), seats_away(table.turns.player))
        mark(joined(_TURN, 0), min(table.turns.extra, 3))
    has_rows = False
    for number, cards in enumerate(piles()):
        if cards:
            _note_zone(number, cards)
            has_rows |= is_a_row(rules.zones[number], cards)
    if has_rows:
        _note_rows()
    workspace.effort += 200 + 3 * len(rules.zones) + 15 * rules.card_count
    for variable in workspace.outline.variables:
        _note_variable(variable, True)
    _note_decision()
    _note_acts()
    for probe in workspace.outline.probes:
        if is_in_use(probe):
            note_probe(probe, 0, 0, 0)
    if workspace.outline.shows_scores:
        _note_scores()


def note_secrets() -> None:
    """Only the critic gets these. It makes no move in a real game."""
    for number, cards in enumerate(piles()):
        if cards:
            zone = rules.zones[number]
            if zone.host == NOBODY and zone.seen_by != EVERYONE:
                owner = owner_of(zone)
                key = joined(joined(_SECRET, workspace.outline.places[zone.kind].key), owner)
                if owner != SHARED:
                    _note_hidden_cards(key, joined(_SECRET, owner), zone, cards)
                elif zone.ordered and number != OUT_OF_PLAY:
                    note_keys(key, look_of(cards[len(cards) - 1]).names)
    for variable in workspace.outline.variables:
        if variable.seen_by != EVERYONE:
            _note_variable(variable, False)
    if not workspace.outline.shows_scores:
        _note_scores()


def _note_hidden_cards(key: int, owned: int, zone: Zone, cards: Items) -> None:
    is_hand = zone.seen_by in (OWNER, OTHERS)
    if not (is_hand and looks_into(workspace.seat, zone)):
        for card in cards:
            note_keys(key if is_hand else owned, look_of(card).names)


def _note_scores() -> None:
    if update_scores():
        lead = margin(workspace.scores, workspace.seat)
        note(joined(_MARGIN, 0), 2.0 * lead / workspace.policy.scale)
        note_number(_MARGIN + 100, round(lead))
        note_number(_SCORE, workspace.scores[workspace.seat])


def _note_zone(number: int, cards: Items) -> None:
    zone, seat = rules.zones[number], workspace.seat
    place, owner = workspace.outline.places[zone.kind], owner_of(zone)
    pooled = joined(place.key, owner)
    key, is_open = pooled, looks_into(seat, zone)
    is_hand = is_open and zone.seen_by in (OWNER, OTHERS)
    if zone.host == NOBODY:
        key = joined(pooled, zone.key)
        if zone.single or place.neighbours:
            pooled = joined(key, seat) if place.neighbours else key
        if not zone.single:
            note_number(joined(key, _SIZE), len(cards))
        if zone.ordered and not is_hand and not place.neighbours and number != OUT_OF_PLAY:
            note_card(joined(key, _TOP), cards[len(cards) - 1], zone.key < 0 and owner == SHARED)
    heap = place.heap
    if owner != SHARED:
        heap = o.OTHERS_CARDS if owner else o.OWN_HAND if is_hand else o.OWN_TABLE
    run, last = 0, look_of(cards[0])
    for card in cards:
        is_known = is_open
        if card_at(card).facing >= FACE_UP or zone.seen_by == TOP_ONLY:
            is_known = sees(seat, card)
        if is_known or known_by()[card] >> seat & 1:
            look = look_of(card)
            _tally(heap, look)
            if look != last and run:
                _note_run(pooled, last, run, is_hand)
                run = 0
            run, last = run + 1, look
        else:
            # All the cards that the seat does not know are, together, no secret.
            _tally(o.UNKNOWN, workspace.outline.looks[kind_of(card).first_look])
            workspace.unseen[card_at(card).kind] += 1
            if card_at(card).facing and look_of(card).is_back:
                mark(pooled, look_of(card).label)
    if run:
        _note_run(pooled, last, run, is_hand)


@inline
def is_a_row(zone: Zone, cards: Items) -> bool:
    return zone.seen_by in (OWNER, OTHERS) and zone.ordered and len(cards) <= _FEW


def _note_rows() -> None:
    """Ordered hands, once all cards are tallied."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and is_a_row(zone, cards) and zone.host == NOBODY:
            key = joined(joined(workspace.outline.places[zone.kind].key, owner_of(zone)), zone.key)
            for height, card in enumerate(cards):
                if spots(workspace.seat, card):
                    note_keys(joined(key, height), look_of(card).sorts)
                note_inklings(joined(key, height), key, card)


@inline
def _note_run(key: int, look: Look, count: int, is_hand: bool) -> None:
    for name in look.names:
        note(joined(key, name), float(count))
    if is_hand:
        for sort in look.sorts:
            note(joined(key, sort), float(count))


@inline
def _tally(number: int, look: Look) -> None:
    if number != o.NO_HEAP:
        heap = workspace.heaps[number]
        heap.cards += 1
        if look.group != o.NO_GROUP:
            heap.groups[look.group] += 1
            heap.rank_bits[look.group] |= look.rank_bit
        if look.rank != o.NO_RANK:
            heap.ranks[look.rank] += 1


def _note_variable(variable: Variable, seen: bool) -> None:
    """Its values that the seat sees, or else the others."""
    per = variable.per
    for owner in range(rules.players if per == o.PER_SEAT else rules.teams if per else 1):
        away = seats_away(owner) if per == o.PER_SEAT else teams_away(owner) if per else SHARED
        if seen == (variable.seen_by == EVERYONE or (variable.seen_by == OWNER and not away)):
            value = values()[variable.first + owner]
            if value or variable.first:  # most seats are never out
                note_value(joined(variable.key, away), variable.reading, value, False)


def _note_decision() -> None:
    draft = draft_of(workspace.seat)
    if not draft.is_asked or not draft.groups:
        return
    for group in draft.groups:
        mark(joined(_OFFERED, group.stage.number), deed_of(group.stage.action).key)
    if draft.begun:
        group = draft.groups[0]
        picks = deed_of(group.stage.action).picks
        for number, value in enumerate(group.bound[group.stage.action.given :]):
            pick = picks[number]
            if not pick.is_several:
                note_value(joined(_BEGUN, pick.key), pick.reading, value, True)
            else:
                for item in Items(value):
                    note_value(joined(_BEGUN, pick.key), pick.reading, item, False)
        pick = picks[group.stage.number]
        mark(joined(_PICKED, pick.key), len(draft.picked))
        for item in draft.picked:
            note_value(joined(_BEGUN, pick.key), pick.reading, item, False)


def _note_acts() -> None:
    for ago, act in enumerate(workspace.acts):
        if act.key:
            key = joined(joined(_ACT, ago), seats_away(act.seat))
            if act.is_secret and act.seat != workspace.seat:
                mark(key, 0)
            else:
                key = joined(key, act.key)
                mark(key, NOBODY if act.player == NOBODY else seats_away(act.player))
                if act.words:
                    mark(joined(key, act.player == workspace.seat), act.words)

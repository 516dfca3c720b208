"""Encodes what the steps of a preview do. The code that `preview_writer` generates calls these.

A preview handles only cards that the seat sees, and only where that uncovers nothing. Any other
step is encoded, as far as the seat can tell what it would do, and is then left out.
"""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import VariableSchema
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.features.values import SHARED, away_of, owner_of, seats_away
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import add_feature, bucket_of, look_of, workspace
from tablerules.fast.runtime.base import NONE, Items, work
from tablerules.fast.runtime.rules import EVERYONE, OWNER, TOP_ONLY, Zone, rules
from tablerules.fast.runtime.sight import looks_into, sees, sees_card_variable, spots
from tablerules.fast.runtime.table import zone_of
from tablerules.fast.subset import inline

_LARGEST_CHANGE = 100


def add_effect(key: int, more: int, weight: float) -> None:
    preview = workspace.preview
    key = hashed(hashed(key, more), preview.is_guess)
    add_feature(key, weight)
    preview.digest += key >> 16 if weight > 0.0 else -(key >> 16)
    preview.digest &= 2**48 - 1
    workspace.effort += 12


def add_change(key: int, change: int) -> None:
    if change:
        change = max(-_LARGEST_CHANGE, min(_LARGEST_CHANGE, change))
        add_effect(key, bucket_of(change), 1.0)
        add_effect(key, keys.SIZE << 32, 0.4 * change)


def note_step(key: int) -> None:
    add_effect(keys.STEP, key, 1.0)


def note_step_for(key: int, seat: int) -> None:
    add_effect(hashed(keys.STEP, key), seats_away(seat), 1.0)


def is_cut_short() -> bool:
    """Counts a call or a loop's round. Steps that are left out may keep a loop from ending."""
    workspace.preview.steps_left -= 1
    return workspace.preview.steps_left < 0 or work.has_read_hidden


def note_variable(variable: VariableSchema, owner: int, old: int, new: int) -> None:
    away, what = SHARED, variable.encoding.what
    if variable.per == o.PER_CARD:
        if not sees_card_variable(workspace.seat, variable.seen_by, owner):
            return
        away = owner_of(zone_of(owner))
    else:
        away = away_of(variable.per, owner)
        if not (variable.seen_by == EVERYONE or (variable.seen_by == OWNER and not away)):
            return
    key = hashed(hashed(keys.SET, variable.key), away)
    if what >= o.CARD or what == o.OPAQUE:
        add_effect(key, 0, 1.0)  # Whether it changes would tell which hidden card it holds.
    elif old == new:
        return
    elif what == o.NUMBER and old != NONE and new != NONE:
        add_change(key, new - old)
        if variable.per != o.PER_CARD:
            add_effect(hashed(key, keys.LEVEL), bucket_of(new), 1.0)
    else:
        add_effect(key, seats_away(new) if what == o.PLAYER and new != NONE else new, 1.0)


@inline
def _key_of(zone: Zone) -> int:
    return hashed(workspace.schema.zones[zone.kind].key, owner_of(zone))


@inline
def _may_handle(card: int) -> bool:
    return (
        sees(workspace.seat, card)
        and zone_of(card).seen_by != TOP_ONLY
        and not look_of(card).carries_secrets
    )


def note_move(cards: Items, target: int) -> bool:
    """Says whether the preview may make this move."""
    zone, seat = rules.zones[target], workspace.seat
    # A place among hidden cards that are kept sorted would tell of them.
    is_made = zone.ordered or looks_into(seat, zone) or not rules.has_secrets
    for card in cards:
        key = hashed(hashed(keys.MOVED, _key_of(zone_of(card))), _key_of(zone))
        add_effect(key, 0, 1.0)
        if spots(seat, card) and card != workspace.preview.pick:
            for name in look_of(card).names:
                add_effect(key, name, 1.0)
            for size in look_of(card).sizes:
                add_effect(key, size.key, size.weight)
        is_made &= not rules.has_secrets or _may_handle(card)
    return is_made


def note_handling(key: int, card: int) -> bool:
    """Says whether the preview may turn or swap this card."""
    add_effect(hashed(keys.STEP, key), _key_of(zone_of(card)), 1.0)
    return not rules.has_secrets or (
        _may_handle(card) and looks_into(workspace.seat, zone_of(card))
    )

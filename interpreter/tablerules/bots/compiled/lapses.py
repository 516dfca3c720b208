"""How the levels fall short as people do: they forget, but do not repeat what has just failed."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.features.previews import run_preview
from tablerules.bots.compiled.memory import has_faded, picked_player, whole_move_key, word_bits
from tablerules.bots.compiled.workspace import TRIES, end_features, schema_of, workspace
from tablerules.fast.runtime.base import NONE, Items, work
from tablerules.fast.runtime.lists import appended, new_list
from tablerules.fast.runtime.recall import remembers
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.table import Group, draft_of, known_by
from tablerules.fast.subset import F32, Array


def fade_memory(seat: int, span: int) -> Items:
    """Lets the seat forget what it saw too long ago, and gives those cards."""
    faded, count = new_list(rules.card_count if rules.has_secrets else 0), 0
    for card in range(len(faded)):
        if remembers(seat, card) and has_faded(seat, card, span):
            known_by()[card] &= ~(1 << seat)
            faded[count], count = card, count + 1
    work.epoch += count
    workspace.effort += 2 * len(faded)
    return faded[:count]


def restore_memory(seat: int, faded: Items) -> None:
    """Gives the memory back, as another bot may ask for this seat."""
    for card in faded:
        known_by()[card] |= 1 << seat
    work.epoch += len(faded)


def bar_failed_moves(seat: int, probs: Array[F32], span: int, is_strict: bool) -> None:
    """Bars each look at a hidden card that was made in vain. If all are barred, all are alike.

    A policy has learned with a perfect memory, so it would go round in circles. To be strict is to
    bar any other try at a secret too, although a rival may have changed that secret.
    """
    move = 0
    for group in draft_of(seat).groups:
        for item in group.items:
            if rules.has_secrets and _has_failed(seat, group, item, span, is_strict):
                probs[move] = 0.0
            move += 1


def _has_failed(seat: int, group: Group, item: int, span: int, is_strict: bool) -> bool:
    schema = schema_of(group.stage.action)
    if group.stage.number != len(schema.picks) - 1 or schema.picks[group.stage.number].is_several:
        return False
    picks = appended(group.bound, item)[group.stage.action.given :]
    player, words = picked_player(schema, picks), word_bits(schema, picks)
    is_refused = (
        player != NOBODY and words != 0 and workspace.seats[player].refused & words == words
    )
    if not (is_refused or _was_just_made(whole_move_key(schema, picks), 2 * span)):
        return False
    for number, pick in enumerate(schema.picks):
        is_card = pick.encoding.what == o.CARD and not pick.is_several and picks[number] != NONE
        if is_card and not sees(seat, picks[number]):
            return True
    if is_strict:
        run_preview(group, item)
        end_features()
    return is_strict and workspace.preview.met_secret


def _was_just_made(key: int, moves: int) -> bool:
    """Says whether it is among so many of the latest moves, with no card moved by it or since."""
    history = workspace.history
    for ago in range(min(min(moves, TRIES), history.moves - history.changed_at) if key else 0):
        if workspace.tries[(history.moves - ago) % TRIES] == key:
            return True
    return False

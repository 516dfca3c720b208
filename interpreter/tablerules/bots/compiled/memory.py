"""What a bot remembers of a game."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.hints import hear, lose_hints
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.position_features import schema_of
from tablerules.bots.compiled.workspace import ACTS, Act, workspace
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.recall import start_recall
from tablerules.fast.runtime.rules import NOBODY, Action
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import address_of, copy_bytes, fill_bytes, size_of


def attach_memory() -> None:
    """Adds the bots' memory to the audience. Call it once after each time that is set."""
    watcher = workspace.watcher
    watcher.acted, watcher.following, audience.first = _acted, audience.first, watcher
    if workspace.hints:
        watcher.told, watcher.handled = hear, lose_hints
    start_recall(workspace.recall)


def clear_memory() -> None:
    """Before a game starts."""
    workspace.is_scored = False
    for act in workspace.acts:
        act.key = 0
    fill_bytes(address_of(workspace.hints), 0, 8 * len(workspace.hints))


def _acted(_: int, action: Action, bound: Items, time: int) -> None:
    acts, schema = workspace.acts, schema_of(action)
    copy_bytes(address_of(acts[1:]), address_of(acts), (ACTS - 1) * size_of(Act))
    act, workspace.is_scored = acts[0], False
    act.seat, act.key, act.is_secret = bound[0], schema.key, schema.is_secret
    act.player, act.words = NOBODY, 0
    for number, pick in enumerate(schema.picks):
        value, what = bound[action.given + number], pick.encoding.what
        if value != NONE and not pick.is_several:
            if what == o.PLAYER:
                act.player = value
            elif what == o.ENUM:
                act.words ^= pick.encoding.values[value].key
            elif what == o.NUMBER:
                act.words ^= hashed(1, value)

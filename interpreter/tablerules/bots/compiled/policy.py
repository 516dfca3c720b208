"""Weighs a seat's moves, and a position, by a learned policy."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.hints import hear, lose_hints
from tablerules.bots.compiled.move_features import note_move
from tablerules.bots.compiled.network import (
    CRITIC,
    OUTPUTS,
    UNITS,
    Block,
    Feature,
    Policy,
    add_up,
    block_at,
    joined,
    output,
)
from tablerules.bots.compiled.position_features import deed_of, note_position, note_secrets
from tablerules.bots.compiled.rewards import standing
from tablerules.bots.compiled.workspace import ACTS, Act, mind, noted
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.floats import exp
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.recall import start_recall
from tablerules.fast.runtime.rules import NOBODY, Action
from tablerules.fast.runtime.table import draft_of, table
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import (
    F32,
    Array,
    address_of,
    copy_bytes,
    fill_bytes,
    shift_right,
    size_of,
)

_UNLIKELY = 0.2  # of the likeliest move's chance


def watch() -> None:
    """Adds the bots' memory to the audience. Call it once after each time that is set."""
    historian = mind.historian
    historian.acted, historian.following, audience.first = _acted, audience.first, historian
    if mind.hints:
        historian.told, historian.handled = hear, lose_hints
    start_recall(mind.recall)


def forget_acts() -> None:
    """Before a game starts."""
    mind.is_scored = False
    for act in mind.acts:
        act.key = 0
    fill_bytes(address_of(mind.hints), 0, 8 * len(mind.hints))


def _acted(_: int, action: Action, bound: Items, time: int) -> None:
    acts, deed = mind.acts, deed_of(action)
    copy_bytes(address_of(acts[1:]), address_of(acts), (ACTS - 1) * size_of(Act))
    act, mind.is_scored = acts[0], False
    act.seat, act.key, act.is_secret = bound[0], deed.key, deed.is_secret
    act.player, act.words = NOBODY, 0
    for number, pick in enumerate(deed.picks):
        value, what = bound[action.given + number], pick.reading.what
        if value != NONE and not pick.is_several:
            if what == o.PLAYER:
                act.player = value
            elif what == o.WORD:
                act.words ^= pick.reading.words[value].key
            elif what == o.NUMBER:
                act.words ^= joined(1, value)


def weigh(policy: Policy, seat: int) -> Array[F32]:
    """The chance of each of the seat's moves. The caller may change them, until the next call."""
    top, draft, first = table.top, draft_of(seat), mind.kept_options
    _look(policy, seat)
    add_up(mind.units, mind.zeros, mind.position, policy.weights, UNITS)
    chances, option, best = mind.chances[first : first + draft.count], first, -1e30
    for group in draft.groups:
        for number in range(len(group.items)):
            note_move(group, number)
            features = noted()
            units, outputs = units_of(option), outputs_of(option)
            add_up(units, mind.units, features, policy.weights, UNITS)
            add_up(outputs, mind.outputs, features, policy.weights, OUTPUTS)
            mind.options[option].features = features
            mind.chances[option] = output(units, outputs)
            best = max(best, mind.chances[option])
            option += 1
    total = 0.0
    for number in range(len(chances)):
        chances[number] = exp(max(-30.0, chances[number] - best))
        total += chances[number]
    for number in range(len(chances)):
        chances[number] /= total
    mind.effort += 60 * len(chances)
    release(top)
    return chances


def _look(policy: Policy, seat: int) -> None:
    mind.policy, mind.seat = policy, seat
    mind.first, mind.end = mind.kept_features, mind.kept_features
    note_position()
    mind.position = noted()


def units_of(option: int) -> Block:
    return block_at(mind.blocks, 2 * option + UNITS)


def outputs_of(option: int) -> Block:
    return block_at(mind.blocks, 2 * option + OUTPUTS)


def secrets() -> Array[Feature]:
    """Of the position that was last weighed."""
    note_secrets()
    return noted()


def judge(hidden: Array[Feature], units: Block) -> float:
    """The position that was last weighed, with these secrets. It leaves the critic's units."""
    add_up(units, mind.zeros, mind.position, mind.policy.weights, CRITIC)
    add_up(units, units, hidden, mind.policy.weights, CRITIC)
    return output(units, mind.outputs) + standing(mind.seat)


def worth(policy: Policy, seat: int) -> float:
    """The reward that the critic expects, who sees secrets too. It has learned to judge the
    positions in which that seat has a choice.
    """
    _look(policy, seat)
    return judge(secrets(), mind.units)


def sharpen(chances: Array[F32]) -> None:
    """Drops the moves that are kept alive only to explore. Those that are mixed on purpose stay."""
    best = 0.0
    for chance in chances:
        best = max(best, chance)
    for number, chance in enumerate(chances):
        if chance < _UNLIKELY * best:
            chances[number] = 0.0


def draw(chances: Array[F32], bits: int) -> int:
    """A move by these weights, or any if all are 0. `bits` are 64 random ones."""
    total, luck, found = 0.0, shift_right(bits, 11) / 2**53, 0
    for chance in chances:
        total += chance
    if not total > 0.0:
        return int(luck * len(chances))
    luck *= total
    for number, chance in enumerate(chances):
        if chance > 0.0:
            found, luck = number, luck - chance
            if luck < 0.0:
                break
    return found

"""Encodes what a move would do, by a dry run of its action on what the seat knows.

The run ends at chance, and at the first look at a secret. Decisions within it are passed over. A
move that has later stages is completed with the first pick of each.
"""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ExpressionFeature, StageSchema
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.features.effects import add_change, add_effect, note_step
from tablerules.bots.compiled.features.expressions import UNKNOWN, evaluate, is_in_use, note_use
from tablerules.bots.compiled.features.values import seats_away
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import (
    FAULT_EFFORT,
    add_number,
    schema_of,
    workspace,
)
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import NONE, NOTHING, Items, card_of, refuel, work
from tablerules.fast.runtime.dry_runs import tried
from tablerules.fast.runtime.lists import appended, release
from tablerules.fast.runtime.rules import CARD, DONE, NOBODY, rules
from tablerules.fast.runtime.sight import sees, team_of
from tablerules.fast.runtime.table import Group, draft_of, table
from tablerules.fast.subset import Stop

NOT_IN_USE = UNKNOWN + 1
_MOST_STEPS = 40  # calls and rounds of loops


def encode_preview(group: Group, item: int) -> None:
    schema, preview = schema_of(group.stage.action), workspace.preview
    use = schema.picks[group.stage.number].preview if schema.picks else schema.preview
    if group.stage.action.is_refusal or not is_in_use(use):
        return
    if not preview.has_before:
        _note_before()
    effort, preview.aside = workspace.effort, 0
    run_preview(group, item)
    if workspace.stats:  # What counts is whether it tells a decision's moves apart.
        stats, is_new = workspace.stats[use.number], preview.latest not in (NONE, preview.digest)
        changes = stats.changes
        note_use(use, preview.digest, workspace.effort - effort - preview.aside)
        stats.changes, preview.latest = changes + is_new, preview.digest


def run_preview(group: Group, item: int) -> None:
    preview, top = workspace.preview, table.top
    preview.action, preview.digest, preview.met_secret = schema_of(group.stage.action), 0, False
    preview.pick, preview.is_guess = item if group.stage.picks == CARD else NOBODY, False
    bound = _completed(group, item) if preview.action.picks else group.bound
    if bound:
        workspace.effort += 150
        tried(_steps, _encode_after, bound)
    release(top)


def _completed(group: Group, item: int) -> Items:
    """Gives the values of a whole move that begins so, or none if the seat knows of none."""
    picks, number = workspace.preview.action.picks, group.stage.number
    if picks[number].is_several:
        picked = draft_of(workspace.seat).picked
        item = picked if group.stage.picks == DONE else appended(picked, item)
    bound = appended(group.bound, item)
    for pick in picks[number + 1 :]:
        items, count = later_items(pick, bound), _known(pick, bound, True) if pick.is_several else 1
        if not 0 <= count <= len(items):
            return NOTHING
        workspace.preview.is_guess |= 0 < count < len(items)
        bound = appended(bound, items[:count] if pick.is_several else items[0])
    return bound


def later_items(pick: StageSchema, bound: Items) -> Items:
    """Gives what a later stage would offer, or nothing if that takes a secret."""
    found, what = _known(pick, bound, False), pick.encoding.what
    if found == NONE or what in (o.LIST, o.MAP, o.OPAQUE):
        return NOTHING
    if rules.has_secrets and what in (o.CARD, o.MIXED, o.FACE):
        for item in Items(found):  # Their order could be a secret.
            if item >= 0 and not sees(workspace.seat, card_of(item) if what == o.FACE else item):
                return NOTHING
    return Items(found)


def _known(pick: StageSchema, bound: Items, is_size: bool) -> int:
    function, found = pick.fewest if is_size else pick.items, NONE
    _begin_checks()
    try:
        found = NONE if function is None else function(bound)
    except Stop:
        workspace.effort += FAULT_EFFORT
    return NONE if _end_checks() else found


def _begin_checks() -> None:
    refuel()
    work.viewer, work.notes_hidden_reads, work.has_read_hidden = workspace.seat, True, False


def _end_checks() -> bool:
    """Says whether a secret was read."""
    work.notes_hidden_reads = False
    work.epoch += work.has_read_hidden  # A cached result may hold the secret.
    workspace.effort += 30 + 4 * (WORK_PER_MOVE - work.fuel)
    return work.has_read_hidden


def _steps(bound: Items) -> int:
    steps, preview = workspace.preview.action.steps, workspace.preview
    preview.steps_left = _MOST_STEPS
    _begin_checks()
    try:
        steps(bound)
    except Stop:  # A fault may come of a secret, so it must look like one.
        workspace.effort += FAULT_EFFORT
        work.has_read_hidden = True
    workspace.effort += 25 * (_MOST_STEPS - preview.steps_left)
    if _end_checks():
        preview.met_secret = True
        note_step(keys.SECRET)
    return 0


def _value(after: ExpressionFeature) -> int:
    """Evaluates the expression for the seat, or adds it up for its rivals."""
    if not after.is_for_rivals:
        return evaluate(after, workspace.seat, 0, 0)
    total = 0
    for seat in range(rules.players):
        if team_of(seat) != team_of(workspace.seat):
            value = evaluate(after, seat, 0, 0)
            if value <= UNKNOWN:
                return UNKNOWN
            total += value
    return total


def _note_before() -> None:
    workspace.preview.has_before = True
    for number, after in enumerate(workspace.schema.afters):
        workspace.befores[number] = _value(after) if is_in_use(after) else NOT_IN_USE


def _encode_after(bound: Items) -> int:
    """Encodes how the scores, the endings and other expressions differ after the steps."""
    preview, gain, began = workspace.preview, NONE, workspace.effort
    for number, after in enumerate(workspace.schema.afters):
        before, effort = workspace.befores[number], workspace.effort
        if before == NOT_IN_USE or not preview.has_before:
            continue
        value, told = _value(after), 0
        if value == UNKNOWN:
            pass
        elif after.what == o.CARD:
            told = value == preview.pick and sees(workspace.seat, value)
            add_effect(after.key, told, 1.0)
        elif after.what == o.PLAYER:
            told = NONE if value == NONE else seats_away(value)
            add_effect(hashed(after.key, value == before), told, 1.0)
        elif after.what == o.NUMBER and value != NONE and before > UNKNOWN:
            told = value - before
            if after.is_score:
                gain = (0 if gain == NONE else gain) + (-told if rules.lowest_wins else told)
            else:
                add_change(after.key, told)
        elif value != before:
            told = hashed(value, 1)
            add_effect(after.key, value, 1.0)
        note_use(after, told, workspace.effort - effort)
    if gain != NONE:
        add_number(hashed(keys.GAIN, preview.is_guess), gain)
        preview.digest ^= gain & 2**32 - 1
    preview.aside += workspace.effort - began
    return 0

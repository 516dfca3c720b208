"""Writes an action's record, with the functions that list its legal picks."""

from tablerules.compiler.wasm.module import SubsetModule
from tablerules.compiler.wasm.term_code import function_of_list
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.fast.image import filled
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime.rules import Action, Procedure, Stage
from tablerules.fast.runtime.stages import go_on, take_pick
from tablerules.model.ir import terms as ir
from tablerules.model.ir.legal_picks import as_offered
from tablerules.model.ir.secrecy import lays_picks
from tablerules.model.ir.steps import NO_ACTION, CheckedAction
from tablerules.model.ir.term_analysis import source_zone, zone_kind
from tablerules.model.ir.terms import Term
from tablerules.model.types import (
    NUMBER,
    PLAYER,
    CardType,
    Either,
    FaceOf,
    ListOf,
    SeenBy,
    TupleOf,
    Type,
    certain,
)

_PICKS = {CardType: fixed.CARD, FaceOf: fixed.FACE, Either: fixed.MIXED}


def write_refusal(module: SubsetModule) -> Action:
    """Writes the engine's own `decline`, `done` or `wait`."""
    shape = module.image.shape(ListOf(PLAYER))
    action = module.image.record(
        Action, number=NO_ACTION, is_refusal=True, given=1, bound_shape=shape
    )
    action.first = _without_items(module, action, fixed.NO_ITEM)
    return action


def write_action(
    module: SubsetModule, checked: CheckedAction, steps: Procedure | None, index: int
) -> Action:
    image, parameters = module.image, checked.procedure.parameters

    def function(term: Term | None, checks_sight: bool = False) -> Generated | None:
        return function_of_list(module, term, parameters, checks_sight) if term else None

    def copy(function: object, stage: Stage) -> Generated:
        fixed.rules.has_stages = True
        code = module.function(["draft: int", "bound: Items", "item: int"], checked.procedure.span)
        code.line(f"return {code.call(function, stage, 'draft', 'bound', 'item')}")
        return code.function

    action = image.record(
        Action,
        index=index,
        number=checked.number,
        lays_picks=lays_picks(checked) and not checked.secret,
        given=checked.given,
        bound_shape=image.shape(TupleOf(tuple(local.type for local in parameters))),
        possible=function(checked.possible),
        steps=steps,
        right=function(checked.right),
        plainly_right=function(checked.right, checks_sight=True),
        is_handed_secret=checked.is_handed_secret,
    )
    for choice in map(as_offered, checked.choices):
        module.passes.bounds.bind(choice.local, choice.source)
    following = None
    for number in reversed(range(len(checked.choices))):
        choice, picks = checked.choices[number], checked.stages[number]
        source = choice.source
        assert isinstance(source.type, ListOf)
        item = source.type.item
        following = image.record(
            Stage,
            action=action,
            number=number,
            picks=fixed.SET if choice.sets else _what(item),
            members=_what(certain(item.item)) if isinstance(item, ListOf) else fixed.VALUE,
            orderless=picks.orderless,
            distinct=_is_distinct(source),
            one_place=_is_of_one_place(source, item),
            zone=module.like(zone) if (zone := source_zone(source)) else None,
            is_in_sight=_is_in_sight(zone, parameters[0]),
            counting_suffices=picks.counting_suffices,
            items=function(picks.items),
            item_shape=image.shape(item),
            items_shape=image.shape(source.type),
            following=following,
        )
        if choice.when and not picks.size:
            left_out = _without_items(module, action, fixed.NO_ITEM)
            following.left_out = filled(left_out, number=number, following=following.following)
            left_out.take = copy(take_pick, left_out) if following.following else None
        if picks.size:
            fewest, most = map(function, picks.size)
            done = filled(_without_items(module, action, fixed.DONE), number=number)
            filled(following, fewest=fewest, most=most, accepts=function(picks.accepts))
            following.partner, done.partner, done.take = done, following, copy(take_pick, done)
        if picks.size or following.following or following.item_shape:
            following.take = copy(take_pick, following)
        if picks.size or number:
            following.go_on = copy(go_on, following)
    action.first = following or _without_items(module, action, fixed.NO_ITEM)
    return action


def _what(item: Type) -> int:
    return _PICKS.get(type(item), fixed.VALUE)


def _is_of_one_place(items: Term, item: Type) -> bool:
    if isinstance(item, FaceOf):  # A die may list a face twice.
        return isinstance(_unfiltered(items), ir.Faces) and not item.card.is_die
    return bool(source_zone(items))


def _is_in_sight(zone: Term | None, me: ir.Local) -> bool:
    kind = zone_kind(zone)
    is_own = isinstance(zone, ir.NamedZone) and ir.is_local(zone.owner, me)
    return kind is not None and kind.seen_by in (SeenBy.EVERYONE, is_own and SeenBy.OWNER)


def _without_items(module: SubsetModule, action: Action, picks: int) -> Stage:
    shape = module.image.shape(ListOf(NUMBER))
    return module.image.record(Stage, action=action, picks=picks, items_shape=shape)


def _unfiltered(items: Term) -> Term:
    match items:
        case ir.Query(flat=False) if ir.is_local(items.element, items.local):
            return _unfiltered(items.source)
        case ir.Without():
            return _unfiltered(items.items)
    return items


def _is_distinct(items: Term) -> bool:
    match _unfiltered(items):
        case ir.Constant(value=listed):
            return not any(isinstance(one, tuple | dict) for one in listed) and (
                len(set(listed)) == len(listed)
            )
        case ir.Range() | ir.EachZone() | ir.Contents() | ir.AllCards():
            return True
    return False

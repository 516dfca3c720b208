"""Writes a ruleset's `FeatureSchema` and its strategies among the fast engine's fixed data."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ExpressionFeature, key_of
from tablerules.bots.compiled.strategies import Case, Rule, Strategy
from tablerules.bots.learning.card_features import Attributes, CardEncoder
from tablerules.bots.learning.expression_writer import ExpressionWriter
from tablerules.bots.learning.expressions import (
    ExpressionFinder,
)
from tablerules.bots.learning.survey import POSITION
from tablerules.compiler.wasm.build import Build
from tablerules.fast.image import SEEN_BY
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.rules import Action
from tablerules.fast.subset import Array
from tablerules.model.boards import GRIDS
from tablerules.model.ir.flow import CheckedRule, CheckedStrategy, Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.ir.steps import CheckedAction, Tell, walk
from tablerules.model.ir.terms import is_local
from tablerules.model.rules import REFUSALS, Asking, Result, Rules
from tablerules.model.sorts import span_of
from tablerules.model.types import (
    BOOLEAN,
    FIRST_FIELD,
    NUMBER,
    PLAYER,
    TEAM,
    CardType,
    Either,
    Enum,
    FaceOf,
    ListOf,
    MapOf,
    SeenBy,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
    certain,
)

_PLAIN: dict[Type, int] = {NUMBER: o.NUMBER, PLAYER: o.PLAYER, TEAM: o.TEAM}
_CARDS = {CardType: o.CARD, FaceOf: o.FACE, ZoneOf: o.ZONE}
_OWNERS: dict[Type | None, int] = {None: o.PER_GAME, PLAYER: o.PER_SEAT, TEAM: o.PER_TEAM}
_TRUTHS = Enum("boolean", ["false", "true"])


class SchemaWriter:
    """Writes the `FeatureSchema`, while the image's memory is in use."""

    def __init__(self, build: Build, rules: Rules, checked: Flow) -> None:
        self._build, self._image, self._rules = build, build.image, rules
        self._cards, self._finder = CardEncoder(rules, checked), ExpressionFinder(checked)
        self._encodings: dict[Type, o.Encoding] = {}
        own = [one for one in rules.variables.values() if not one.is_internal]
        self._code = ExpressionWriter(
            build, checked, dict(zip(own, self._variables(own), strict=True))
        )
        self.expressions = self._code.expressions
        choices = (one for action in Parts(checked).actions for one in action.choices)
        self._picks_players = any(one.local.type is PLAYER for one in choices)

    def write(self, actions: list[CheckedAction]) -> o.FeatureSchema:
        """Takes the checked actions, in the order of their indexes."""
        image, rules = self._image, self._rules
        looks = image.array(Array[o.LookSchema], self._looks())
        own = (one for one in rules.variables.values() if not one.is_internal)
        variables = [one for one in own if not isinstance(one.per, CardType)]
        occupancies = (one.occupancy for one in rules.card_types.values())
        prepared = [*self._build.program.actions]
        return image.record(
            o.FeatureSchema,
            looks=looks,
            zones=image.array(Array[o.ZoneSchema], self._zones()),
            places=image.items(place for one in occupancies if one for place in one.homes),
            variables=self._variables(variables),
            afters=self._code.afters(self._finder),
            to_win=self._code.distance(Result.WIN),
            to_lose=self._code.distance(Result.LOSE),
            expressions=self._code.compile(POSITION, self._finder.of_the_position()),
            actions=image.array(Array[o.ActionSchema], map(self._action, actions, prepared)),
            refusal=image.record(o.ActionSchema, key=key_of("refusal")),
            groups=self._cards.groups,
            ranks=self._cards.ranks,
            shows_scores=rules.scores_always_shown,
        )

    def _looks(self) -> Iterator[dict[str, Any]]:
        shared = {one: self._of_type(one) for one in self._rules.card_types.values()}
        for kind, look in self._cards.looks():
            yield look._asdict() | {
                "names": self._image.items(look.names),
                "sorts": self._image.items(look.sorts),
                "attributes": self._attributes(look.attributes),
                "sizes": self._attributes(look.sizes),
                **shared[kind.type],
            }

    def _of_type(self, type_: CardType) -> dict[str, Any]:
        kinds = [number for number, kind in enumerate(self._rules.kinds) if kind.type is type_]
        found = self._finder.of_a_pick(type_)
        conditions = [one for one in found if certain(one.term.type) is BOOLEAN]
        del conditions[o.CARD_EXPRESSIONS :]
        has_rows = any(
            one.holds is type_ and one.ordered and one.seen_by in (SeenBy.OWNER, SeenBy.OTHERS)
            for one in self._rules.zone_kinds.values()
        )
        return {
            "variables": self._variables(type_.variables),
            "slots": FIRST_FIELD + len(type_.fields),
            "first_kind": min(kinds, default=0),
            "kinds": len(kinds) if len(kinds) <= o.RANKS else 0,
            "expressions": self._code.compile(key_of(type_.name), conditions if has_rows else []),
            "when_laid": self._code.compile(
                key_of("laid", type_.name), found if self._picks_players else []
            ),
            "carries_secrets": any(map(is_secret, (*type_.variables, *type_.zones))),
        }

    def _attributes(self, attributes: Attributes) -> Array[o.Attribute]:
        each = ({"key": key, "weight": weight} for key, weight in attributes.items())
        return self._image.array(Array[o.Attribute], each)

    def _zones(self) -> Iterator[dict[str, Any]]:
        kinds = [*self._rules.zone_kinds.values()]
        shared = [one for one in kinds if one.per is None and not one.board]
        shared.sort(key=lambda one: one.seen_by is SeenBy.NOBODY)
        histograms = dict(zip(shared, range(o.FIRST_SHARED, o.HISTOGRAMS), strict=False))
        yield {"key": key_of("out of play"), "histogram": o.NO_HISTOGRAM, "occupancy": NONE}
        for kind in kinds:
            occupancy = kind.holds.occupancy if kind.store or kind.is_spanned else None
            yield {
                "occupancy": occupancy.cards.slot() if occupancy else NONE,
                "key": key_of("zone", kind.name),
                "first": kind.first,
                "histogram": histograms.get(kind, o.NO_HISTOGRAM),
                "neighbours": self._image.array(Array[Items], self._neighbours(kind)),
                "beyond": self._image.array(Array[Items], self._beyond(kind)),
            }

    def _neighbours(self, kind: ZoneKind) -> Iterator[Items]:
        if not kind.board or isinstance(kind.per, CardType):
            return
        for owner in kind.owners:
            zones = kind.zones_of(owner)
            for near in kind.board.neighbours[: len(zones)]:
                yield self._image.items(zones[place] for place in near[:8] if place < len(zones))

    def _beyond(self, kind: ZoneKind) -> Iterator[Items]:
        if not kind.board or isinstance(kind.per, CardType):
            return
        board = kind.board
        points = [*map(board.point, range(len(board.cells)))] if board.shape in GRIDS else []
        for owner in kind.owners:
            zones = kind.zones_of(owner)
            at = dict(zip(points, zones, strict=False))
            for (x, y), near in zip(points[: len(zones)], board.neighbours, strict=False):
                steps = (points[place] for place in near[:8] if place < len(zones))
                yield self._image.items(at.get((2 * a - x, 2 * b - y), 0) for a, b in steps)

    def _variables(self, variables: list[Variable]) -> Array[o.VariableSchema]:
        each = [
            {
                "key": key_of("variable", one.name),
                "first": one.slot(),
                "per": _OWNERS.get(one.per, o.PER_CARD),
                "seen_by": SEEN_BY[one.seen_by],
                "encoding": self._encoding(one.type),
            }
            for one in variables
        ]
        return self._image.array(Array[o.VariableSchema], each)

    def _encoding(self, type_: Type) -> o.Encoding:
        type_ = _TRUTHS if certain(type_) is BOOLEAN else certain(type_)
        if type_ not in self._encodings:
            fields: dict[str, Any] = {
                "what": _PLAIN.get(type_) or _CARDS.get(type(type_), o.OPAQUE)
            }
            if isinstance(type_, Enum):
                words = [
                    {
                        "key": key_of(word),
                        "attributes": self._attributes(self._cards.row(type_, place)),
                    }
                    for place, word in enumerate(type_.values)
                ]
                fields = {"what": o.ENUM, "values": self._image.array(Array[o.EnumValue], words)}
            elif isinstance(type_, Either):
                fields = {"what": o.MIXED, "sorts": self._image.items(map(self._sort, type_.sorts))}
            elif isinstance(type_, ListOf):
                fields = {"what": o.LIST, "part": self._encoding(type_.item)}
            elif isinstance(type_, MapOf) and self._encoding(type_.key).what in range(1, o.CARD):
                keys, part = self._encoding(type_.key), self._encoding(type_.value)
                fields = {"what": o.MAP, "keys": keys, "part": part}
            self._encodings[type_] = self._image.record(o.Encoding, **fields)
        return self._encodings[type_]

    def _sort(self, sort: Type) -> o.Sort:
        numbers, encoding = span_of(sort), self._encoding(sort)
        low, high = numbers.start, numbers.stop - 1
        return self._image.record(
            o.Sort, key=key_of(str(sort)), low=low, high=high, encoding=encoding
        )

    def _action(self, action: CheckedAction, prepared: CheckedAction) -> dict[str, Any]:
        name, picks = action.procedure.name, []
        for number, choice in enumerate(action.choices):
            assert isinstance(choice.source.type, ListOf)
            key = key_of("pick", name, choice.local.name)
            picks.append(
                {
                    "key": key,
                    "encoding": self._encoding(choice.source.type.item),
                    "is_several": bool(choice.size),
                    "expressions": self._code.compile(key, self._finder.of_a_stage(action, number)),
                    "preview": self._code.preview(key),
                    **(self._code.later_stage(prepared, number) if number else {}),
                }
            )
        types = {one.local.type for one in action.choices}
        return {
            **_hint_fields(action),
            "key": key_of("action", name),
            "is_secret": action.secret,
            "is_ask": PLAYER in types
            and any(one is NUMBER or isinstance(one, Enum) for one in types),
            "steps": self._code.previews.function(prepared.procedure),
            "preview": self._code.preview(key_of("action", name)),
            "picks": self._image.array(Array[o.StageSchema], picks),
        }


def _hint_fields(action: CheckedAction) -> dict[str, int]:
    for step in walk(action.procedure.body):
        if isinstance(step, Tell) and isinstance(listed := step.cards.type, ListOf):
            for number, choice in enumerate(action.choices):
                if is_local(step.value, choice.local) and isinstance(listed.item, CardType):
                    return {"told_slot": listed.item.slot(step.field), "told_pick": number}
    return {}


def write_strategy(
    build: Build, strategy: CheckedStrategy, actions: Mapping[CheckedAction, Action]
) -> Strategy:
    """Compiles a strategy's rules, while the image's memory is in use."""
    image = build.image

    def rules(checked: list[CheckedRule]) -> Array[Rule]:
        each = (image.array(Array[Case], _cases(build, one, actions)) for one in checked)
        return image.array(Array[Rule], each)

    return image.record(Strategy, prefer=rules(strategy.prefer), avoid=rules(strategy.avoid))


def _cases(
    build: Build, rule: CheckedRule, actions: Mapping[CheckedAction, Action]
) -> Iterator[dict[str, Any]]:
    for case in rule.cases:
        function = build.function(case.merit, case.parameters, checks_sight=True)
        merit = build.image.record(ExpressionFeature, function=function)
        if case.action is None:
            fits = (REFUSALS.get(one.kind) == rule.name for one in build.program.decisions)
            decisions = build.image.array(Array[bool], fits)
            yield {"action": build.program.refusal, "decisions": decisions, "merit": merit}
            if rule.name == REFUSALS[Asking.MAY_REPEAT]:
                yield {"is_done": True, "merit": merit}
        elif case.action in actions:
            yield {"action": actions[case.action], "stage": case.stage, "merit": merit}

"""Writes a ruleset's `Outline` among the fast engine's fixed data."""

from collections.abc import Iterator
from typing import Any

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.learning.card_features import Describer, Traits
from tablerules.bots.learning.expressions import Candidate, Expressions
from tablerules.bots.learning.keys import key_of
from tablerules.compiler.wasm.build import Build
from tablerules.compiler.wasm.translator.definitions import Generated
from tablerules.fast.image import SEEN_BY
from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import Array
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.steps import CheckedAction, Tell, walk
from tablerules.model.ir.terms import is_local
from tablerules.model.rules import Rules
from tablerules.model.types import (
    BOOLEAN,
    FIRST_FIELD,
    NUMBER,
    PLAYER,
    TEAM,
    CardType,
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

REFUSAL_KEY = key_of("refusal")
_MOST_PROBES = 160  # different ones, as each takes time to compile
_PLAIN: dict[Type, int] = {NUMBER: o.NUMBER, PLAYER: o.PLAYER, TEAM: o.TEAM}
_CARDS = {CardType: o.CARD, FaceOf: o.FACE, ZoneOf: o.ZONE}
_TRUTHS = Enum("boolean", ["false", "true"])


class SchemaWriter:
    """The image's memory must be in use."""

    def __init__(self, build: Build, rules: Rules, checked: Flow) -> None:
        self._build, self._image, self._rules = build, build.image, rules
        self._describer, self._expressions = Describer(rules, checked), Expressions(checked)
        self._readings: dict[Type, o.Reading] = {}
        self._functions: dict[int, Generated] = {}
        self.probes: list[tuple[int, int]] = []  # by number: its key, and that of what it is about

    def write(self, actions: list[CheckedAction]) -> o.FeatureSchema:
        """The actions are the checked ones, in the order of their indexes."""
        image, rules = self._image, self._rules
        looks = image.array(Array[o.Look], self._looks())
        variables = [one for one in rules.variables.values() if not isinstance(one.per, CardType)]
        return image.record(
            o.FeatureSchema,
            looks=looks,
            places=image.array(Array[o.Place], self._places()),
            variables=self._variables(variables),
            probes=self._probes(0, self._expressions.of_the_position()),
            deeds=image.array(Array[o.Deed], map(self._deed, actions)),
            refusal=image.record(o.Deed, key=REFUSAL_KEY),
            groups=self._describer.groups,
            ranks=self._describer.ranks,
            shows_scores=rules.scores_always_shown,
        )

    def _looks(self) -> Iterator[dict[str, Any]]:
        shared = {one: self._of_type(one) for one in self._rules.card_types.values()}
        for kind, look in self._describer.looks():
            yield look._asdict() | {
                "names": self._image.items(look.names),
                "sorts": self._image.items(look.sorts),
                "traits": self._traits(look.traits),
                **shared[kind.type],
            }

    def _of_type(self, type_: CardType) -> dict[str, Any]:
        kinds = [number for number, kind in enumerate(self._rules.kinds) if kind.type is type_]
        found = self._expressions.of_a_pick(type_)
        conditions = [one for one in found if certain(one.term.type) is BOOLEAN]
        has_rows = any(
            one.holds is type_ and one.ordered and one.seen_by in (SeenBy.OWNER, SeenBy.OTHERS)
            for one in self._rules.zone_kinds.values()
        )
        return {
            "variables": self._variables(type_.variables),
            "slots": FIRST_FIELD + len(type_.fields),
            "first_kind": min(kinds, default=0),
            "kinds": len(kinds) if len(kinds) <= o.RANKS else 0,
            "probes": self._probes(key_of(type_.name), conditions[: o.CARD_PROBES * has_rows]),
        }

    def _traits(self, traits: Traits) -> Array[o.Trait]:
        each = ({"key": key, "weight": weight} for key, weight in traits.items())
        return self._image.array(Array[o.Trait], each)

    def _places(self) -> Iterator[dict[str, Any]]:
        kinds = [*self._rules.zone_kinds.values()]
        shared = [one for one in kinds if one.per is None and not one.board]
        shared.sort(key=lambda one: one.seen_by is SeenBy.NOBODY)
        heaps = dict(zip(shared, range(o.FIRST_SHARED, o.HEAPS), strict=False))
        yield {"key": key_of("out of play"), "heap": o.NO_HEAP}
        for kind in kinds:
            yield {
                "key": key_of("zone", kind.name),
                "first": kind.first,
                "heap": heaps.get(kind, o.NO_HEAP),
                "neighbours": self._image.array(Array[Items], self._neighbours(kind)),
            }

    def _neighbours(self, kind: ZoneKind) -> Iterator[Items]:
        for owner in kind.owners if kind.board and not isinstance(kind.per, CardType) else ():
            assert kind.board is not None
            zones = kind.zones_of(owner)
            for near in kind.board.neighbours[: len(zones)]:
                yield self._image.items(zones[place] for place in near[:8] if place < len(zones))

    def _variables(self, variables: list[Variable]) -> Array[o.Variable]:
        each = [
            {
                "key": key_of("variable", one.name),
                "first": one.slot(),
                "per": o.PER_SEAT if one.per is PLAYER else o.PER_TEAM if one.per else o.PER_GAME,
                "seen_by": SEEN_BY[one.seen_by],
                "reading": self._reading(one.type),
            }
            for one in variables
        ]
        return self._image.array(Array[o.Variable], each)

    def _reading(self, type_: Type) -> o.Reading:
        type_ = _TRUTHS if certain(type_) is BOOLEAN else certain(type_)
        if type_ not in self._readings:
            fields: dict[str, Any] = {
                "what": _PLAIN.get(type_) or _CARDS.get(type(type_), o.OPAQUE)
            }
            if isinstance(type_, Enum):
                words = [
                    {"key": key_of(word), "traits": self._traits(self._describer.row(type_, place))}
                    for place, word in enumerate(type_.values)
                ]
                fields = {"what": o.WORD, "words": self._image.array(Array[o.Word], words)}
            elif isinstance(type_, ListOf):
                fields = {"what": o.LIST, "part": self._reading(type_.item)}
            elif isinstance(type_, MapOf) and self._reading(type_.key).what in range(1, o.CARD):
                keys, part = self._reading(type_.key), self._reading(type_.value)
                fields = {"what": o.MAP, "keys": keys, "part": part}
            self._readings[type_] = self._image.record(o.Reading, **fields)
        return self._readings[type_]

    def _deed(self, action: CheckedAction) -> dict[str, Any]:
        name, picks = action.procedure.name, []
        for number, choice in enumerate(action.choices):
            assert isinstance(choice.source.type, ListOf)
            key = key_of("pick", name, choice.local.name)
            picks.append(
                {
                    "key": key,
                    "reading": self._reading(choice.source.type.item),
                    "is_several": bool(choice.size),
                    "probes": self._probes(key, self._expressions.of_a_stage(action, number)),
                }
            )
        return {
            **_telling(action),
            "key": action_key(name),
            "is_secret": action.secret,
            "picks": self._image.array(Array[o.Pick], picks),
        }

    def _probes(self, about: int, candidates: list[Candidate]) -> Array[o.ExpressionFeature]:
        probes = []
        for key, term, parameters in candidates:
            if key not in self._functions and len(self._functions) < _MOST_PROBES:
                self._functions[key] = self._build.function(term, parameters, blindfold=True)
            if key in self._functions:
                probes.append(
                    {
                        "key": key_of(about, key),
                        "number": len(self.probes),
                        "work_out": self._functions[key],
                        "is_number": certain(term.type) is NUMBER,
                        "cost": term.size,
                    }
                )
                self.probes.append((key_of(about, key), about))
        return self._image.array(Array[o.ExpressionFeature], probes)


def _telling(action: CheckedAction) -> dict[str, int]:
    for step in walk(action.procedure.body):
        if isinstance(step, Tell) and isinstance(listed := step.cards.type, ListOf):
            for number, choice in enumerate(action.choices):
                if is_local(step.value, choice.local) and isinstance(listed.item, CardType):
                    return {"told_slot": listed.item.slot(step.field), "told_pick": number}
    return {}


def action_key(name: str) -> int:
    return key_of("action", name)

"""Says whether a value fits a shape, and nothing of why not.

Most files have no mistake, and importing jsonschema takes longer than reading one. So it is asked
only where this says no. A test holds the two to the same verdict.
"""

import re
from collections.abc import Callable
from typing import Any

Shape = dict[str, Any]

# A ruleset has no fractions, so each value has just one of these Python types.
_TYPES = {
    "object": dict,
    "array": list,
    "string": str,
    "integer": int,
    "number": int,
    "boolean": bool,
    "null": type(None),
}


def fits(value: Any, shape: Shape | bool) -> bool:
    if isinstance(shape, bool):
        return shape
    checks = KEYWORDS.get(type(value), _FOR_ALL)
    for keyword, wanted in shape.items():
        if keyword in checks and not checks[keyword](value, wanted, shape):
            return False
    return True


def _has_type(value: Any, names: str | list[str], _: Shape) -> bool:
    return type(value) in map(_TYPES.get, [names] if isinstance(names, str) else names)


def _is_among(value: Any, allowed: list[Any]) -> bool:
    return any(value == one and type(value) is type(one) for one in allowed)


def _others_fit(value: dict[str, Any], wanted: Shape | bool, shape: Shape) -> bool:
    named, patterns = shape.get("properties", ()), shape.get("patternProperties", ())
    return all(
        key in named or any(re.search(one, key) for one in patterns) or fits(item, wanted)
        for key, item in value.items()
    )


_Checks = dict[str, Callable[[Any, Any, Shape], bool]]  # of a value, a keyword's setting, its shape

_FOR_ALL: _Checks = {
    "type": _has_type,
    "enum": lambda value, allowed, _: _is_among(value, allowed),
    "const": lambda value, only, _: _is_among(value, [only]),
    "not": lambda value, unwanted, _: not fits(value, unwanted),
    "anyOf": lambda value, choices, _: any(fits(value, one) for one in choices),
    "if": lambda value, test, shape: fits(
        value, shape.get("then" if fits(value, test) else "else", True)
    ),
}
_FOR_OBJECTS: _Checks = {
    "required": lambda value, keys, _: all(key in value for key in keys),
    "minProperties": lambda value, least, _: len(value) >= least,
    "maxProperties": lambda value, most, _: len(value) <= most,
    "propertyNames": lambda value, wanted, _: all(fits(key, wanted) for key in value),
    "properties": lambda value, by_key, _: all(
        fits(item, by_key[key]) for key, item in value.items() if key in by_key
    ),
    "patternProperties": lambda value, by_pattern, _: all(
        fits(item, wanted)
        for pattern, wanted in by_pattern.items()
        for key, item in value.items()
        if re.search(pattern, key)
    ),
    "additionalProperties": _others_fit,
    "dependentSchemas": lambda value, by_key, _: all(
        fits(value, by_key[key]) for key in value if key in by_key
    ),
}
_FOR_ARRAYS: _Checks = {
    "minItems": lambda value, least, _: len(value) >= least,
    "items": lambda value, wanted, _: all(fits(item, wanted) for item in value),
}
KEYWORDS: dict[type, _Checks] = {
    dict: _FOR_ALL | _FOR_OBJECTS,
    list: _FOR_ALL | _FOR_ARRAYS,
    str: _FOR_ALL | {"pattern": lambda value, pattern, _: bool(re.search(pattern, value))},
    int: _FOR_ALL | {"minimum": lambda value, least, _: value >= least},
}

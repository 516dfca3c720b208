"""Says whether a value fits a shape, so that a sound ruleset needs no jsonschema.

That library takes longer to import than a game to load. It still finds where a mistake lies.
"""

import re
from collections.abc import Callable
from typing import Any

UNCHECKED = object()  # stands for a part that needs no check, being broken or known to be sound
_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "integer",
    bool: "boolean",
    type(None): "null",
}


def fits(value: Any, shape: Any) -> bool:
    if value is UNCHECKED or isinstance(shape, bool):
        return value is UNCHECKED or shape
    keywords = _KEYWORDS.get(type(value), _OF_ANY)
    for keyword, given in shape.items():
        if keyword in keywords and not keywords[keyword](value, given, shape):
            return False
    return True


def _has_type(value: Any, given: Any, _: Any) -> bool:
    names = [given] if isinstance(given, str) else given
    return _TYPES[type(value)] in names or (type(value) is int and "number" in names)


def _is_among(value: Any, given: Any, _: Any) -> bool:
    return any(value == one and type(value) is type(one) for one in given)


def _others_fit(value: Any, given: Any, shape: Any) -> bool:
    named, patterns = shape.get("properties", ()), shape.get("patternProperties", ())
    return all(
        key in named or any(re.search(one, key) for one in patterns) or fits(part, given)
        for key, part in value.items()
    )


# Each gets the value, what the shape gives under its keyword, and the whole shape.
_Keywords = dict[str, Callable[[Any, Any, Any], object]]
_OF_ANY: _Keywords = {
    "type": _has_type,
    "enum": _is_among,
    "const": lambda value, given, shape: _is_among(value, [given], shape),
    "not": lambda value, given, _: not fits(value, given),
    "anyOf": lambda value, given, _: any(fits(value, one) for one in given),
    "if": lambda value, given, shape: fits(
        value, shape.get("then" if fits(value, given) else "else", True)
    ),
}
_OF_AN_OBJECT: _Keywords = {
    "required": lambda value, given, _: all(key in value for key in given),
    "minProperties": lambda value, given, _: len(value) >= given,
    "maxProperties": lambda value, given, _: len(value) <= given,
    "propertyNames": lambda value, given, _: all(fits(key, given) for key in value),
    "properties": lambda value, given, _: all(
        fits(part, given[key]) for key, part in value.items() if key in given
    ),
    "patternProperties": lambda value, given, _: all(
        fits(value[key], given[one]) for one in given for key in value if re.search(one, key)
    ),
    "additionalProperties": _others_fit,
    "dependentSchemas": lambda value, given, _: all(
        fits(value, given[key]) for key in value if key in given
    ),
}
_OF_AN_ARRAY: _Keywords = {
    "minItems": lambda value, given, _: len(value) >= given,
    "items": lambda value, given, _: all(fits(item, given) for item in value),
}
_KEYWORDS: dict[type, _Keywords] = {
    dict: _OF_ANY | _OF_AN_OBJECT,
    list: _OF_ANY | _OF_AN_ARRAY,
    str: _OF_ANY | {"pattern": lambda value, given, _: re.search(given, value)},
    int: _OF_ANY | {"minimum": lambda value, given, _: value >= given},
}

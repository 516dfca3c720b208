"""Numbers as spreadsheets write them. The rules know only whole ones, so decimals are scaled."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from tablerules.source.tree import Node, Scalar, standing_for, with_each_changed

_DECIMAL = re.compile(r"([-+−]?)([0-9]{0,30})(?:[.,]([0-9]{1,18}))?\s?(%?)")
_GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]\d+)?")
_EXPONENT = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,15})?E[-+][0-9]{2}")
_WIDE = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
_SIGN = r"(?:[A-Z]{0,2}\$|[¢£¥￥₠-⃀฿]|kr\.?|zł|Kč|CHF|EUR|USD|GBP)"
_AMOUNT = r"\d[\d.,'’\s]{0,40}?"
_MONEY = re.compile(rf"([-+−]?)(?:{_SIGN}\s*([-+−]?{_AMOUNT})|({_AMOUNT})\s*{_SIGN})")
_TIMES = re.compile(r"[x×]\s?(\d+)|(\d+)\s?[x×]", re.IGNORECASE)
_THOUSANDTHS = 1000


def decimal(text: str) -> Fraction | None:
    """The value of `2`, `1.5`, `1,5` or `25%`."""
    found = _DECIMAL.fullmatch(text)
    if not found or not (found[2] or found[3]):
        return None
    value = Fraction(f"{found[2] or 0}.{found[3] or 0}") / (100 if found[4] else 1)
    return value if found[1] in "+" else -value


def in_plain_digits(text: str) -> str:
    """Turns `1.5E+03` into `1500`, `$3` into `3`, and East Asian wide digits into ASCII."""
    text = text.translate(_WIDE)
    if money := _MONEY.fullmatch(text):
        return "".join(money.groups(""))
    if not _EXPONENT.fullmatch(text):
        return text
    return exact(format(Decimal(text.replace(",", ".")).normalize(), "f"))


def bare_quantity(text: str) -> str:
    """Turns `3x` into `3`."""
    found = _TIMES.fullmatch(text)
    return found[1] or found[2] if found else text


def exact(text: str) -> str:
    """Pads a number whose point is surely a decimal one, so that 1.125 is never read as 1125."""
    return f"{text}0" if thousands_mark(text) else text


def thousands_mark(text: str) -> str | None:
    """The mark in `1,200` or `1 200`. A comma or a point may yet be a decimal one."""
    found = _GROUPED.fullmatch(text)
    return (found[1].strip() or " ") if found else None


def ungrouped(text: str, mark: str) -> str:
    return "".join(text.split()).replace(mark, "") if thousands_mark(text) == mark else text


def scale_for(values: Iterable[Fraction | int]) -> int:
    """The least power of ten that makes them all whole."""
    scale = 1
    for value in values:
        while (value * scale).denominator > 1:
            scale *= 10
    return scale


def scale_of(declaration: Node) -> int:
    written = declaration["scale"].word()
    return max(1, int(written)) if re.fullmatch("[0-9]{1,19}", written) else 1


def is_ambiguous(text: str, scale: int) -> bool:
    # `1.200` is a decimal only to an author who has asked for thousandths.
    return bool(thousands_mark(text)) and (scale < _THOUSANDTHS or decimal(text) is None)


def scaled(node: Node, scale: int) -> Node:
    """Multiplies each number. What does not come out whole is left to be reported."""
    if scale == 1:
        return node
    if not isinstance(node, Scalar):
        return with_each_changed(node, lambda child: scaled(child, scale))
    return standing_for(node.span, "|".join(_times(one, scale) for one in node.text.split("|")))


def _times(text: str, scale: int) -> str:
    value = None if is_ambiguous(text.strip(), scale) else decimal(text.strip())
    return text if value is None or (value * scale).denominator > 1 else str(value * scale)

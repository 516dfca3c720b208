"""Writes a number as the format of an .xlsx cell shows it. The file holds only the bare number."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Those that a file refers to by their number alone.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    12: "# ?/?",
    13: "# ??/??",
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
}
_LONGEST = 255  # as in a spreadsheet program
_TOKEN = re.compile(
    r'"(?P<text>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*]|\[[^]]*]|[_*].'
    r"|(?P<number>General|@|(?:[#0]+ )?[?#]+/[?#\d]+|\.?[0#?][0#?,]*(?:\.[0#?]*)?,*)|(?P<sign>.)",
    re.IGNORECASE,
)
# Conditions and exponents are left as the bare number.
_UNSUPPORTED = re.compile(r"\[[<>=]|[0#][Ee][-+]")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), context=_ROUNDING)


def formatted(value: Decimal, code: str) -> str:
    sections: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(code[:_LONGEST].replace("\\ ", " ")):
        if token["sign"] == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    wanted = 1 if value < 0 else 2 if value == 0 else 0
    place = wanted if wanted < len(sections) else 0
    tokens = sections[place]
    if _UNSUPPORTED.search(code) or sum(bool(token["number"]) for token in tokens) > 1:
        return format(value, "f")
    size = abs(value).scaleb(2 * any(token["sign"] == "%" for token in tokens))
    pieces = (
        _digits(size, token["number"]) if token["number"] else "".join(token.groups(""))
        for token in tokens
    )
    return ("-" if value < 0 and place == 0 else "") + "".join(pieces).strip()


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.casefold() in ("general", "@"):
        return format(size, "f")
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    bare = pattern.rstrip(",")  # each comma at the end divides by a thousand
    whole, _, part = bare.partition(".")
    size = rounded(size.scaleb(-3 * (len(pattern) - len(bare))), len(part))
    before, _, after = format(size, ",f" if "," in whole else "f").partition(".")
    before = before.lstrip("0").rjust(whole.count("0"), "0")
    after = after.rstrip("0").ljust(part.count("0"), "0")
    return f"{before}.{after}" if after else before


def _fraction(size: Fraction, pattern: str) -> str:
    below = pattern.partition("/")[2]
    fixed = int(below) if below.isdigit() else 0
    parts = fixed or size.limit_denominator(10 ** len(below) - 1).denominator
    count = round(size * parts)
    whole, rest = divmod(count, parts) if " " in pattern else (0, count)
    return f"{whole or ''} {rest}/{parts}".strip() if rest else str(whole)

"""Writes numbers for the tables and sentences of a document."""

MISSING = "-"


def percent(rate: float | None) -> str:
    return MISSING if rate is None else f"{rate * 100:,.{_decimals(rate * 100, 1)}f}%"


def number(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.{_decimals(value, 2)}f}"


def between(interval: tuple[float, float] | None, is_rate: bool = False) -> str:
    return " to ".join(map(percent if is_rate else number, interval)) if interval else MISSING


def _decimals(value: float, usual: int) -> int:
    """Count the decimals to show: what is rare must not look as if it never happened."""
    return next((count for count in range(usual, 7) if round(value, count)), usual)


def figure(value: float) -> str:
    """Write a number for a sentence: two or three digits, and no zeros after the point."""
    decimals = 0 if abs(value) >= 20 else 1 if abs(value) >= 1 else _decimals(value, 2)
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def share(rate: float) -> str:
    """Write a rate for a sentence. What sometimes fails must not look certain."""
    return f"{figure(100 * rate) if rate < 0.99 else f'{int(1000 * rate) / 10:g}'}%"

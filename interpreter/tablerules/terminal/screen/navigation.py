"""Moves a cursor over things as they are drawn."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from tablerules.terminal.screen.blocks import Part

_STEPS = {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}
_ROW_WEIGHT = 8  # a row is worth so many columns


def stepped(parts: Sequence[Part], here: int, key: str, regions: Mapping[Part, Region]) -> int:
    """Left and right go through all parts. Up and down go by where they are drawn."""
    if key in _STEPS:
        return (here + _STEPS[key]) % len(parts)
    if key not in ("up", "down"):
        return {"home": 0, "end": len(parts) - 1}.get(key, here)
    start = regions.get(parts[here], Region())
    distances = {}
    for number, part in enumerate(parts):
        there = regions.get(part, Region())
        rows = there.y - start.bottom if key == "down" else start.y - there.bottom
        if rows >= 0:
            distances[number] = _ROW_WEIGHT * rows + abs(there.center[0] - start.center[0])
    return min(distances, key=distances.__getitem__, default=here)

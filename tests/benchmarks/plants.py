"""Plants a fault on a card that a seed picks. The playtest is told nothing of what stands here."""

from random import Random
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.model.rules import NO_FACE
from tablerules.source.ruleset_source import read_ruleset


class Bed(NamedTuple):
    """Where a game's cards are written down, and what they give."""

    group: str
    points: str
    usual: int  # about what an ordinary card is worth, in those points
    gifts: dict[str, str]  # the other fields that do good, each with its value for nothing
    cost: str | None = None
    spared: tuple[str, ...] = ()  # nobody can choose to have them


BEDS = {
    "forest-shuffle": Bed(
        "species",
        "points",
        6,
        {"group_points": "0", "effect": "say -", "bonus": "say -", "feeds_on": "false"},
        "cost",
        ("winter", "sapling"),
    ),
    "deck-builder": Bed(
        "card", "points", 2, {"coins": "0", "effect": "say -"}, "cost", ("Raft", "Leaky Tub")
    ),
    "drafting": Bed("card", "points", 3, {"water": "0", "bonus": "0", "effect": "say -"}),
    "routes": Bed("parcel", "points", 3, {"pay": "0"}),
    "dice": Bed("stall", "points", 4, {"tickets": "0"}),
    "deduction": Bed("lead", "fame", 2, {"alibis": "0", "effect": "say -"}),
}
FAULTS = [(strong, blatant) for blatant in (True, False) for strong in (True, False)]


class Plant(NamedTuple):
    game: str
    card: str
    is_strong: bool
    is_blatant: bool
    settings: dict[str, str]

    def __str__(self):
        how = "blatantly" if self.is_blatant else "mildly"
        return f"{self.game}: {self.card}, {how} {'too strong' if self.is_strong else 'useless'}"


def plant(game, seed):
    """Four seeds in a row give the four kinds of fault.

    A strong card scores three usual cards more, or mildly one and a half. A useless one gives
    nothing. Blatantly, it also costs 2 more or, where cards have no cost, a usual card's points.
    """
    bed, cards = BEDS[game], _cards(game)
    is_strong, is_blatant = FAULTS[seed % len(FAULTS)]
    card = Random(f"{game} {seed}").choice([name for name in cards if name not in bed.spared])
    points, cost = cards[card]
    if is_strong:
        more = 3 * bed.usual if is_blatant else round(1.5 * bed.usual)
        cells = {bed.points: points + more if isinstance(points, int) else f"({points}) + {more}"}
    else:
        cells = {bed.points: 0, **bed.gifts}
        if is_blatant:
            cells |= {bed.cost: cost + 2} if bed.cost else {bed.points: -bed.usual}
    settings = {f"{bed.group}.{card}.{field}": str(value) for field, value in cells.items()}
    return Plant(game, card, is_strong, is_blatant, settings)


def _cards(game):
    """Each one's points, as a number or a formula, and its cost."""
    bed, source = BEDS[game], read_ruleset(game)
    if rows := source.tree["tables"][bed.group]["rows"]:
        return {
            key.text: (row[bed.points].word() or "0", int(row[bed.cost].word()))
            for key, row in rows.pairs()
        }
    found = {}
    for kind in Compiled(source).rules.kinds:
        if kind.type.name == bed.group:
            record, type_ = kind.looks[NO_FACE].record, kind.type.fields[bed.points]
            points = record[kind.type.slot(bed.points)]
            if formulas := getattr(type_, "values", None):
                points = formulas[points] or "0"
            found[kind.label] = points, bed.cost and record[kind.type.slot(bed.cost)]
    return found

"""Plants a fault that a seed picks. The playtest is told nothing of what stands here."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from playing import DRAFTS
from tablerules.compiler.loader import Compiled
from tablerules.model.rules import NO_FACE
from tablerules.source.ruleset_source import read_ruleset

RULESETS = Path(__file__).parents[1] / "measure" / "rulesets"
FILES = {
    "the duel": DRAFTS["duel"],
    "canals": DRAFTS["canals"],
    "the levee": Path(__file__).parent / "games" / "levee.yaml",
    "the bazaar": RULESETS / "bazaar.yaml",
}


class Bed(NamedTuple):
    """Where a game's cards are written down, and what they give."""

    group: str
    points: tuple[str, ...]
    usual: float  # about what an ordinary card is worth, in each of those
    gifts: dict[str, str]  # the other fields that do good, each with its value for nothing
    cost: str | None = None
    spared: tuple[str, ...] = ()  # nobody can choose to have them
    owned: str = ""  # the cards that a seat has in the end


_CREATURE = {"health": "1", "keywords": "", "on_death": "say -", "aura": "0"}
BEDS = {
    "forest-shuffle": Bed(
        "species",
        ("points",),
        6,
        {"group_points": "0", "effect": "say -", "bonus": "say -", "feeds_on": "false"}
        | {"tags": ""},
        "cost",
        ("winter", "sapling"),
    ),
    "deck-builder": Bed(
        "card",
        ("points",),
        2,
        {"coins": "0", "effect": "say -"},
        "cost",
        ("Raft", "Leaky Tub"),
        "owned(me)",
    ),
    "drafting": Bed(
        "card", ("points",), 3, {"water": "0", "bonus": "0", "effect": "say -"}, owned="me.garden"
    ),
    "routes": Bed("parcel", ("points",), 3, {"pay": "0"}),
    "dice": Bed("stall", ("points",), 4, {"tickets": "0"}),
    "tiles": Bed("tile", ("points",), 3, {}),
    "duel": Bed("card", ("attack", "health"), 4 / 3, _CREATURE | {"effect": "say -"}, "cost"),
    "the duel": Bed("card", ("attack", "health"), 4 / 3, _CREATURE | {"on_play": "say -"}, "cost"),
    "canals": Bed("tile", ("points",), 2, {"yield": "none"}, "wood_cost", ("Gate",), "built(me)"),
    "the levee": Bed("tool", ("force", "mends"), 1, {"effect": "say -"}, "cost"),
}
FAULTS = [(strong, blatant) for blatant in (True, False) for strong in (True, False)]


def path_of(game):
    return str(FILES.get(game, game))


class Plant(NamedTuple):
    game: str
    card: str
    is_strong: bool
    is_blatant: bool
    settings: dict[str, str]

    def __str__(self):
        how = "blatantly" if self.is_blatant else "mildly"
        return f"{self.game}: {self.card}, {how} {'too strong' if self.is_strong else 'useless'}"


def plant(game, seed, strongest=(), weakest=()):
    """Four seeds in a row give the four kinds of fault, on a card that does not rank there yet.

    A strong card gives three usual cards more, or mildly one and a half. A useless one gives
    nothing. Blatantly, it also costs 2 more or, where cards have no cost, a usual card's points.
    """
    bed, cards = BEDS[game], cards_of(game)
    is_strong, is_blatant = FAULTS[seed % len(FAULTS)]
    spared = {*bed.spared, *(strongest if is_strong else weakest)}
    card = Random(f"{game} {seed}").choice([name for name in cards if name not in spared])
    points, cost = cards[card]
    if is_strong:
        more = round((3 if is_blatant else 1.5) * bed.usual)
        cells = {
            field: one + more if isinstance(one, int) else f"({one}) + {more}"
            for field, one in zip(bed.points, points, strict=True)
        }
    else:
        cells = dict.fromkeys(bed.points, 0) | bed.gifts
        if is_blatant:
            cells |= {bed.cost: cost + 2} if bed.cost else {bed.points[0]: -bed.usual}
    settings = {f"{bed.group}.{card}.{field}": str(value) for field, value in cells.items()}
    return Plant(game, card, is_strong, is_blatant, settings)


def cards_of(game):
    """Each one's points, as numbers or formulas, and its cost. Of a duel's, only the creatures."""
    bed, source = BEDS[game], read_ruleset(path_of(game))
    if rows := source.tree["tables"][bed.group]["rows"]:
        return {
            key.text: ([row[one].word() or "0" for one in bed.points], int(row[bed.cost].word()))
            for key, row in rows.pairs()
            if "butterfly" not in [one.word() for one in row["tags"].each()]  # They score as sets.
        }
    found = {}
    for kind in Compiled(source).rules.kinds:
        if kind.type.name == bed.group:
            cells = {name: _cell(kind, name) for name in kind.type.fields}
            if cells.get("type", "creature") == "creature":
                found[kind.label] = [cells[one] or 0 for one in bed.points], cells.get(bed.cost)
    return found


def _cell(kind, field):
    cell = kind.looks[NO_FACE].record[kind.type.slot(field)]
    words = getattr(kind.type.fields[field], "values", None)
    return words[cell] if words and cell is not None else cell


def planted_pair(game, seed):
    """Two cards, and a variant in which each two of them score two usual cards more."""
    bed, random = BEDS[game], Random(f"pair {game} {seed}")
    names = [name for name in cards_of(game) if name not in bed.spared]
    if bed.owned:
        two = random.sample(names, 2)
        counts = " * ".join(f"count(c in {bed.owned} where c.name == '{name}')" for name in two)
        return two, f"scoring:\n  add together: {2 * bed.usual} * {counts}\n"
    if game == "the levee":  # The one acts once more for each of the other that has been used.
        two, field, step = random.sample(names, 2), "effect", "levee += 2 * count(c in used"
    else:
        faction = random.choice([names[: len(names) // 2], names[len(names) // 2 :]])
        two, field = random.sample(faction, 2), "on_play"
        step = "rival.life -= 10 * count(c in me.board + me.grave"
    cell = f"\"{step} where c.name == '{two[1]}')\""
    change = f"{{where: name == '{two[0]}', set: {{{field}: {cell}}}}}"
    return two, f"cards:\n  {bed.group}:\n    change: [{change}]\n"


def planted_pump(game, seed):
    """A move's name, and a variant in which a loop through it pays."""
    random = Random(f"pump {game} {seed}")
    more = random.randint(3, 6)
    if game == "canals":
        action, step = random.choice(
            [
                ("sell", f"me.coins += {more}"),
                ("buy", f"me.coins += {more + 1}"),
                ("sell", f'"me.coins += {more} if g == {random.choice(["wood", "stone"])} else 0"'),
            ]
        )
        return action, f"actions:\n  {action}: {{after: {step}}}\n"
    stall, asks = random.choice([("shearer", 2), ("dyer", 3), ("draper", 6)])
    action, table, row, cell = random.choice(
        [
            ("sell", "stall", stall, f"pays: {asks + more}"),
            ("make", "ware", random.choice(["weave", "boil"]), f"made: {more - 1}"),
        ]
    )
    return action, f"tables:\n  {table}:\n    rows:\n      {row}: {{{cell}}}\n"

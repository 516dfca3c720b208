"""The numbers that the rules give for a card are that card's own."""

import csv
import re

import pytest
import yaml

from playing import BUNDLED, bundled, completed
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.game.internals import rules_of
from tablerules.model.types import NUMBER, Enum, MapOf, certain
from tablerules.model.vocabulary import fixed_word
from tablerules.rulebook.card_numbers import card_fronts
from tablerules.rulebook.card_reference import card_summaries
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.ruleset_source import read_resolved, read_ruleset


def listed(source):
    """Find the figures under each label in the rulebook."""
    numbers, _ = card_summaries(Presentation(Compiled(source)))
    found = {}
    for item in numbers.blocks:
        for label in re.split(", | and ", item.name.casefold()):
            found.setdefault(label, set()).add(item.text.rstrip("."))
    return found


def test_each_forest_shuffle_cost_is_that_of_the_species():
    path = bundled_rulesets()["forest-shuffle"]
    species = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)["tables"]["species"]["rows"]
    costs, wanted = listed(read_ruleset("forest-shuffle")), {}
    with path.with_suffix(".csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            for half in ("first", "second") if row["kind"] != "winter" else ():
                if name := row[f"{half}_species"]:
                    label = name if row["kind"] == "tree" else f"{name} ({row[f'{half}_symbol']})"
                    wanted[label.replace("_", " ")] = species[name]["cost"]
    assert len(wanted) > 150
    for label, cost in wanted.items():
        assert [re.findall(r"cost (\d+)", one) for one in costs[label]] == [[cost]], label


@pytest.mark.parametrize("name", BUNDLED)
def test_each_number_of_a_bundled_card_is_in_its_reference(name):
    for kind in rules_of(bundled(name)).kinds:
        fields = list(kind.type.fields.items())[: -1 if kind.type.is_die else None]
        for entry in card_fronts(kind):
            values = {
                field: kind.looks[entry.face].record[kind.type.slot(field)] for field, _ in fields
            }
            own = {}
            for field, type_ in fields:
                own[field] = type_, values[field]
                table = certain(type_)
                if isinstance(table, Enum) and field == table.name and values[field] is not None:
                    own |= {
                        n: (held, cells[values[field]]) for n, (held, cells) in table.data.items()
                    }
            wanted = {n: value for n, (type_, value) in own.items() if certain(type_) is NUMBER}
            for n, (type_, value) in own.items():
                if isinstance(type_, MapOf) and certain(type_.value) is NUMBER:
                    wanted |= {f"{n} {fixed_word(type_.key, k)}": one for k, one in value.items()}
            assert entry.numbers == {
                n.replace("_", " "): value for n, value in wanted.items() if value is not None
            }


@pytest.mark.parametrize(
    ("fields", "row", "figures"),
    [
        ("{unit: unit, becomes: unit}", "{unit: imp, becomes: ogre}", "cost 1"),
        ("{left: unit, right: unit}", "{left: imp, right: ogre}", "left cost 1, right cost 5"),
        ("{cost: number, unit: unit}", "{cost: 9, unit: ogre}", "cost 9, unit cost 5"),
    ],
)
def test_two_numbers_of_one_name_are_told_apart(fields, row, figures):
    text = completed(f"""
        tables:
          unit: {{columns: {{cost: number}}, rows: {{imp: {{cost: 1}}, ogre: {{cost: 5}}}}}}
        cards: {{card: {{fields: {fields}, list: [{row}], label: one}}}}
        play: []
    """)
    assert listed(read_resolved(text, "game.yaml")) == {"card": {figures}}

"""The public names, which `tablerules` hands out."""

import yaml

from tablerules.compiler.loader import load
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.engine.chance import Outcome
from tablerules.engine.moves.choices import Choice
from tablerules.engine.table import Played
from tablerules.engine.views import CardView, ScoreLine, VariableView, View, ZoneView
from tablerules.game.game import Game, Race, State
from tablerules.knowledge.events import Event, Sighting
from tablerules.model.faults import IllegalMove
from tablerules.model.rules import Option
from tablerules.model.value_words import SUBCLASSES, json_data

__all__ = [
    "CardView",
    "Choice",
    "Diagnostic",
    "Event",
    "Game",
    "IllegalMove",
    "Option",
    "Outcome",
    "Played",
    "Race",
    "RulesetError",
    "ScoreLine",
    "Sighting",
    "State",
    "VariableView",
    "View",
    "ZoneView",
    "load",
]

# Unlike `json`, PyYAML knows a value only by its exact type.
for dumper in (yaml.SafeDumper, yaml.Dumper):
    for subclass in SUBCLASSES:
        dumper.add_multi_representer(
            subclass, lambda writer, value: writer.represent_data(json_data(value))
        )

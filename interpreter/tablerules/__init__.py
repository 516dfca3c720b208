"""Write down a card or tabletop game in YAML, then check it, play it and measure it."""

from tablerules.compiler.loading import load
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.engine.chance import Outcome
from tablerules.engine.choices import Choice
from tablerules.engine.events import Event, Sighting
from tablerules.engine.faults import IllegalMove
from tablerules.engine.game import Game
from tablerules.engine.rules import Option
from tablerules.engine.state import Race, State
from tablerules.engine.table import Played
from tablerules.engine.views import CardView, ScoreLine, VariableView, View, ZoneView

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

"""Prepares what is only for people to read. `load` never looks at it, so it changes no game."""

from functools import cached_property

from tablerules.compiler.loader import Compiled, within_depth
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.language.presentation.art import Art
from tablerules.language.presentation.card_looks import add_card_looks
from tablerules.language.presentation.leniency import Leniency
from tablerules.language.presentation.zone_looks import zone_look
from tablerules.model.looks import Looks


class Presentation:
    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        self.rules = compiled.rules
        self._tree = compiled.source.tree
        self._leniency = Leniency(compiled.context, self._tree.span.file)

    @cached_property
    def looks(self) -> Looks:
        with within_depth(self._tree.span):
            art = Art(self._leniency, self._tree, self.compiled.source.picture)
            looks = Looks(icons=art.icons, pictures=art.pictures)
            add_card_looks(looks, self._leniency, self._tree, art)
        for name, kind in self.rules.zone_kinds.items():
            looks.zones[name] = zone_look(kind, self._tree["zones"][name]["look"], art)
        return looks

    @property
    def warnings(self) -> list[Diagnostic]:
        """What is wrong with it, and so is left out."""
        _ = self.looks
        return self._leniency.warnings

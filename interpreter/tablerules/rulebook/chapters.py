"""Puts a game's rules in the order in which a stranger needs them.

A rule is said in the ruleset's own sentence, with the options' values filled in. Where the author
has written none, an outline of the rule's steps has to serve.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.wording import capital, counted, joined
from tablerules.documents.document import Document, Item, Outline, Section
from tablerules.game.internals import program_of
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Turns
from tablerules.model.rules import Option, Result
from tablerules.rulebook.card_reference import card_summaries, card_tables
from tablerules.rulebook.components import components
from tablerules.rulebook.phrases import named, player_counts, setting
from tablerules.rulebook.step_outlines import Outliner
from tablerules.source.tree import Node, bare

_RESULTS = {
    Result.WIN: "That is a win.",
    Result.LOSE: "That is a loss.",
    Result.DRAW: "That is a draw.",
    None: "That ends the game.",
}


def rulebook(presentation: Presentation, for_print: bool = False) -> Document:
    """A screen gets the cards summed up. Print gets a row for each card, and a player aid."""
    game, chapters = presentation.compiled.game, _Chapters(presentation)
    setup, play = chapters.flow("setup"), chapters.flow("play")
    moves = [*chapters.moves()]
    parts = [*chapters.procedures()]
    terms = [*chapters.terms()]
    ending = [*chapters.ending()]
    has_turns = any(isinstance(one, Turns) for one in Parts(presentation.compiled.checked).steps)
    sections = [
        Section("Components", components(presentation.rules)),
        Section("Setup", setup),
        Section("How to play", [*play, *parts]),
        Section("On your turn" if has_turns else "The moves", moves),
        Section("The end, and scoring", ending),
        Section("Terms", terms),
        Section("Glossary", chapters.glossary()),
        Section("Rulings", [named(*pair) for pair in game.rulings.items()]),
        Section("Options", [_option(one, for_print) for one in game.options.values()]),
    ]
    if for_print:
        aid = _Chapters(presentation, is_brief=True).player_aid()
        sections.append(Section("Card reference", card_tables(presentation)))
        sections.append(Section("Player aid", aid, is_cut_out=True))
    else:
        sections += card_summaries(presentation)
    opening = [*filter(None, [game.text, chapters.seating()])]
    return Document(game.name, opening, [section for section in sections if section.blocks])


class _Chapters:
    def __init__(self, presentation: Presentation, is_brief: bool = False) -> None:
        self._is_brief = is_brief  # Each of the author's texts is cut to its first sentence.
        self._game, self._rules = presentation.compiled.game, presentation.rules
        self._tree = presentation.compiled.source.tree
        self._outliner = Outliner(self._rules, self._tree)
        # An author who tells the flow in sentences has left out the other parts on purpose.
        self._texts = cache(self._section_texts)
        self._has_prose = bool(self._texts("flow") or self._texts("procedures"))

    def seating(self) -> str:
        game = self._game
        words = f"For {player_counts(game.player_range)}."
        if len(game.player_range) > 1:
            words += f" The numbers here are for {game.players}."
        if teams := self._rules.teams:
            words += f" The seats join {counted(teams, 'team')} in turn."
        return words

    def flow(self, name: str) -> list[Item]:
        if text := self._texts("flow").get(name):
            return [Item(text=text)]
        outline = self._outliner.steps(self._tree[name])
        return [Item(outline=outline)] if outline else []

    def moves(self) -> Iterator[Item]:
        outlined = self._outlined("actions", self._outliner.action)
        for name, text in self._texts("actions").items():
            yield outlined.get(name) or named(name, text)

    def procedures(self) -> Iterator[Item]:
        yield from self._told("procedures", "triggers")
        if not self._has_prose:
            for section in ("procedures", "triggers"):
                yield from self._outlined(section, self._outliner.steps).values()

    def terms(self) -> Iterator[Item]:
        yield from self._told("functions", "tables", "columns")
        if not self._has_prose:
            yield from self._outlined("functions", self._outliner.value).values()
            for _, kind in self._tree["cards"].pairs():
                for field, node in kind["live"].pairs():
                    yield Item(
                        f"{self._outliner.title(field.text)} now", outline=self._outliner.live(node)
                    )

    def glossary(self) -> list[Item]:
        return sorted(self._told("keywords"), key=lambda item: item.name.casefold())

    def ending(self) -> Iterator[Item]:
        program, rules = program_of(self._game), self._rules
        best = "lowest" if rules.lowest_wins else "highest"
        scores = self._outlined("scoring", self._outliner.value)
        endings = self._outlined("endings", self._outliner.steps)
        for ending in program.endings:
            name, result = ending.name, _RESULTS[ending.result]
            if name in endings:
                yield replace(endings[name], text=result)
            else:
                yield named(name, self._texts("endings").get(name, ""), result)
        if rules.needs_goal:
            yield Item(text="Any other end is a loss.")
        elif program.scoring:
            unless = "where no ending decides, " if program.endings else ""
            yield Item(text=capital(f"{unless}the {best} score wins."))
            if rules.ranks_teams and not rules.has_one_side:
                average = "A team's score is the average of its players' scores."
                yield Item("Partners win together", average)
        for line in program.scoring:
            text = self._texts("scoring").get(line.name, "")
            yield scores.get(line.name) or named(line.name, text)
        for line in program.tie_breaks:
            text = self._texts("tie_breaks").get(line.name, f"The {best} wins.")
            yield named(f"in a tie, {line.name}", text)

    def player_aid(self) -> list[Item]:
        moves = (replace(move, outline=()) for move in self.moves())
        return [*self.flow("play"), *moves, *self.ending()]

    def _section_texts(self, section: str) -> dict[str, str]:
        texts = self._rules.texts.get(section, {})
        return {
            name: _first_sentence(one) if self._is_brief else one for name, one in texts.items()
        }

    def _told(self, *sections: str) -> list[Item]:
        """List the rules that have a sentence of their own."""
        return [named(*pair) for section in sections for pair in self._texts(section).items()]

    def _outlined(self, section: str, outline: Callable[[Node], Outline]) -> dict[str, Item]:
        """Outline the rules that have no sentence, by their names."""
        return {
            bare(key.text): Item(self._outliner.title(key.text), outline=outline(node))
            for key, node in self._tree[section].pairs()
            if not self._texts(section).get(bare(key.text))
        }


def _option(option: Option, for_print: bool) -> Item:
    """A screen gives the value as `--set` takes it."""
    value = option.value
    if not for_print:
        value = setting(option)
    elif isinstance(value, bool):
        value = "yes" if value else "no"
    allowed = _allowed_values(option)
    here = f"Here: {value} (it may be {allowed})." if allowed else f"Here: {value}."
    return named(option.name, option.text and option.text.rstrip(".") + ".", here)


def _allowed_values(option: Option) -> str:
    if option.minimum is not None and option.maximum is not None:
        return f"{option.minimum} to {option.maximum}"
    if option.minimum is not None:
        return f"at least {option.minimum}"
    return joined(option.choices, "or") if option.maximum is None else f"at most {option.maximum}"


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?]) (?=[A-Z])", text, maxsplit=1)[0]

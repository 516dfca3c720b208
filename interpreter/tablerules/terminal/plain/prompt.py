"""Asks a person for one stage of a move, and answers whatever else they type."""

from collections.abc import Callable

from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.choices import Choice
from tablerules.match.match import Match
from tablerules.match.rules_sheet import rules_sheet
from tablerules.model.faults import IllegalMove
from tablerules.model.vocabulary import normal
from tablerules.terminal.plain.console import ask, confirm, in_terminal, say, say_all
from tablerules.terminal.plain.narrator import Narrator
from tablerules.terminal.plain.reactions import timed
from tablerules.terminal.plain.score_text import score_lines
from tablerules.terminal.plain.table_text import card_rules

_HELP = """Type a move's number or its text, or one of these:
  back    take back the last pick of an unfinished move
  undo    go back to your last decision
  table   show the table and your moves again
  cards   what the cards in sight say
  rules   the game's rules and rulings
  scores  the score lines
  quit    leave; the game is kept
Where a move has one of these names, put a slash before the word: /undo"""
_LONGEST_NUMBER = 9


class Prompt:
    def __init__(self, match: Match, narrator: Narrator) -> None:
        self._match, self._narrator = match, narrator
        self._explained: set[str] = set()
        self._table_shown = False
        self._seat = 0
        # Each returns true if it changed the game.
        self._commands: dict[str, Callable[[], bool | None]] = {
            "back": self._back,
            "undo": self._undo,
            "table": self._show_again,
            "cards": self._cards,
            "rules": lambda: say_all(rules_sheet(match.game, None).splitlines()),
            "scores": self._scores,
            "help": self._help,
            "?": self._help,
            "quit": _quit,
        }

    def decide(self, seat: int) -> None:
        """Returns once the game has changed. Raises EOFError if the person leaves."""
        self._seat = seat
        if not self._table_shown or not self._match.view(seat).begun:
            say_all(self._narrator.table())
        self._table_shown = True
        self._list_moves()
        while True:
            try:
                if self._answer(ask(f"seat {seat + 1}> ")):
                    return
            except IllegalMove as refusal:
                say(str(refusal))

    def _list_moves(self) -> None:
        match, seat = self._match, self._seat
        choices, begun = match.state.choices(seat), match.view(seat).begun
        for choice in choices:
            if choice.text and choice.action not in self._explained:
                say(f"{choice.action}: {choice.text}")
            self._explained.add(choice.action)
        if begun:
            say(f"So far: {'; '.join(begun)}. Choose the {spoken(choices[0].stage or '')}:")
        elif match.state.race:
            say(f'{match.seat_name(seat)}, type a reaction and its time in ms, as in "1 850":')
        else:
            only = " (Enter makes the only move)" * (len(choices) == 1 and in_terminal())
            say(f"{match.seat_name(seat)} to move{only}:")
        say_all(
            f"{number:>3}. {choice.move}{_remark(choice)}"
            for number, choice in enumerate(choices, 1)
        )

    def _answer(self, typed: str) -> bool:
        match, seat = self._match, self._seat
        choices = match.state.choices(seat)
        if not typed:
            if len(choices) > 1 or not in_terminal():
                return False
            typed = choices[0].move
        command = self._commands.get(typed.casefold().removeprefix("/"))
        if command and not any(normal(one.move) == normal(typed) for one in choices):
            return bool(command())
        after_ms = None
        if race := match.state.race:
            typed, after_ms = timed(typed, choices, race)
        match.play(seat, _meant(typed, choices), after_ms)
        return True

    def _back(self) -> bool:
        self._match.take_back(self._seat)
        return True

    def _undo(self) -> bool:
        seat = self._match.last_person
        warning = self._match.undo_warning(seat)
        whose = "your" if seat == self._seat else f"seat {seat + 1}'s"
        question = f"{warning or ''} Undo {whose} last decision?".lstrip()
        if (warning or seat != self._seat) and not confirm(question):
            return False
        self._match.undo(seat)
        say("Undone.")
        self._narrator.forget()
        return True

    def _show_again(self) -> None:
        say_all(self._narrator.table())
        self._list_moves()

    def _cards(self) -> None:
        say_all(card_rules(self._match.view(self._seat)) or ["No card in sight has a rule on it."])

    def _scores(self) -> None:
        if scores := self._match.view(self._seat).score_lines:
            say_all(score_lines(scores, self._match.seat_name))
        else:
            say("This game shows its scores only at the end.")

    def _help(self) -> None:
        say_all(_HELP.splitlines())
        self._explained.clear()
        self._list_moves()


def _quit() -> None:
    raise EOFError


def _remark(choice: Choice) -> str:
    """A face's rule, at the moment of choosing it."""
    card = choice.card
    return f": {card.rule}" if card and card.face and card.rule and not card.zones else ""


def _meant(typed: str, choices: list[Choice]) -> str:
    """The move with that number, or the only one that picks what was named."""
    if typed.isdecimal():
        if len(typed) > _LONGEST_NUMBER or not 1 <= int(typed) <= len(choices):
            raise IllegalMove(f"The moves are numbered 1 to {len(choices)}.")
        return choices[int(typed) - 1].move
    exact = any(normal(one.move) == normal(typed) for one in choices)
    named = [one.move for one in choices if normal(one.words) == normal(typed) and one.words]
    return named[0] if len(named) == 1 and not exact else typed

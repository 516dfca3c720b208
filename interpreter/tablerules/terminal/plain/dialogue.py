"""Asks a person for one stage of a move, and answers whatever else they type."""

import re
from collections.abc import Callable, Iterator, Sequence

from tablerules.diagnostics.wording import joined
from tablerules.game.game import Race
from tablerules.match.prompts import MoveOption, Prompt
from tablerules.match.session.match import Match
from tablerules.model.faults import IllegalMove
from tablerules.model.vocabulary import normal
from tablerules.rulebook.card_reference import panel_text
from tablerules.terminal.plain.console import ask, confirm, in_terminal, say, say_all
from tablerules.terminal.plain.narrator import Narrator
from tablerules.terminal.plain.score_text import score_lines
from tablerules.terminal.plain.table_text import card_rules

_HELP = """Type a move's number or its text, or one of these:
  back    take back the last pick of an unfinished move
  undo    go back to your last decision
  hint    ask a bot what it would pick
  always  take this offer, now and whenever it comes again
  ask     be asked about every offer again
  table   show the whole table and your moves again
  cards   what the cards in sight say
  rules   the game's rules and rulings
  scores  the score lines, and how they come about
  quit    leave; the game is kept
Where a move has one of these names, put a slash before the word: /undo"""
_TIMED = re.compile(r"(.+?) (?:after )?([0-9]{1,9}) ?(?:ms)?")
_LONGEST_NUMBER = 9
_MOST_PREVIEWS = 40
_CELLS_LISTED = 12  # With more, the board shows them better.


class Dialogue:
    def __init__(self, match: Match, narrator: Narrator) -> None:
        self._match, self._narrator = match, narrator
        self._explained: set[str] = set()
        self._prompt = Prompt(0, ())
        # Each returns true if it changed the game.
        self._commands: dict[str, Callable[[], bool | None]] = {
            "back": self._back,
            "undo": self._undo,
            "hint": self._hint,
            "always": self._always,
            "ask": self._ask_again,
            "table": self._show_again,
            "cards": self._cards,
            "rules": self._rules,
            "scores": self._scores,
            "help": self._help,
            "?": self._help,
            "quit": _quit,
        }

    def decide(self, seat: int) -> None:
        """Ask until the game has changed. Raise EOFError if the person leaves."""
        match = self._match
        self._prompt = prompt = match.prompt(seat)
        # A script has a line for every decision.
        if move := match.needless_move(prompt) if in_terminal() else match.standing_move(prompt):
            match.play(seat, move)
            return
        say_all(self._narrator.table(whole=prompt.race is not None))
        self._list_moves()
        while True:
            try:
                if self._answer(ask(f"{match.names.name(seat)}> ")):
                    return
            except IllegalMove as refusal:
                say(match.names.words(refusal.args[0]))

    def _list_moves(self) -> None:
        prompt, who = self._prompt, self._match.names.title(self._prompt.seat)
        for option in prompt.options:
            if option.text and option.action not in self._explained:
                say(f"{option.action}: {option.text}")
            self._explained.add(option.action)
        if prompt.begun:
            say(f"So far: {'; '.join(prompt.begun)}. Choose the {prompt.stage}:")
        elif prompt.race:
            say(f'{who}, type a reaction and its time in ms, as in "1 850":')
        else:
            only = len(prompt.options) == 1 and in_terminal()
            say(f"{who} to move (Enter makes the only move):" if only else f"{who} to move:")
        say_all(self._move_lines())
        reasons: dict[str, dict[str, None]] = {}
        for one in prompt.barred:
            reasons.setdefault(one.reason, {})[one.label] = None
        say_all(
            f"  Not possible ({', '.join(labels)}): {reason}" for reason, labels in reasons.items()
        )

    def _move_lines(self) -> Iterator[str]:
        """List the moves. A cell goes by its name, and never by a number in the list."""
        options, previews = self._prompt.options, self._match.previews(self._prompt.seat)
        cells = [one for one in options if one.cell]
        listed = cells if len(cells) <= _CELLS_LISTED else ()
        numbers = {option.move: f"{n}." for n, option in enumerate(_numbered(options), 1)}
        for option in options:
            if option.cell and not listed:
                continue
            gain = previews.of(option.move) if len(options) <= _MOST_PREVIEWS else ""
            yield f"{numbers.get(option.move, ''):>4} {_entry(option, gain)}"
        if cells and not listed:
            for action in dict.fromkeys(one.action for one in cells):
                names = " ".join(one.cell for one in cells if one.action == action)
                yield f"     {action}: {names}"
        if cells:
            yield f'  Type a cell\'s name, such as "{cells[0].cell}".'

    def _answer(self, typed: str) -> bool:
        prompt, options = self._prompt, self._prompt.options
        if not typed:
            if len(options) > 1 or not in_terminal():
                return False
            typed = options[0].move
        command = self._commands.get(typed.casefold().removeprefix("/"))
        if command and not any(normal(typed) in _names(one) for one in options):
            return bool(command())
        after_ms = None
        if prompt.race:
            typed, after_ms = _timed(typed, [one.move for one in options], prompt.race)
        option = _meant(typed, prompt)
        # A script was written for the moves as they are, and expects no question.
        if option and option.warning and in_terminal() and not confirm(f"{option.warning} Go on?"):
            return False
        self._match.play(prompt.seat, option.move if option else typed, after_ms)
        return True

    def _back(self) -> bool:
        self._match.take_back(self._prompt.seat)
        return True

    def _undo(self) -> bool:
        seat, own = self._match.last_person, self._prompt.seat
        warning = self._match.undo_warning(seat)
        whose = "your" if seat == own else f"{self._match.names.name(seat)}'s"
        question = f"{warning or ''} Undo {whose} last decision?".lstrip()
        if (warning or seat != own) and not confirm(question):
            return False
        self._match.undo(seat)
        say("Undone.")
        self._narrator.forget()
        return True

    def _hint(self) -> None:
        match, seat = self._match, self._prompt.seat
        say(match.hint_words(seat, match.hint(seat), to_type=True))

    def _always(self) -> bool:
        self._match.stop_asking(self._prompt)
        action = self._prompt.options[0].action
        say(f'From now on, {action} is taken without asking. "ask" ends that.')
        return True

    def _ask_again(self) -> None:
        self._match.ask_again(self._prompt.seat)
        say("You will be asked about every offer.")

    def _show_again(self) -> None:
        say_all(self._narrator.table(whole=True))
        self._list_moves()

    def _cards(self) -> None:
        scene = self._match.scene(self._prompt.seat)
        say_all(card_rules(scene) or ["No card in sight has a rule on it."])

    def _rules(self) -> None:
        from tablerules.documents.text_writer import as_text  # Rich would slow every start.

        say_all(as_text(self._match.presenter.rulebook).splitlines())

    def _scores(self) -> None:
        if not self._match.presenter.scenes.scored:
            say("This game has no score.")
        elif scores := self._match.scores(self._prompt.seat):
            say_all(score_lines(scores, self._match.names))
        else:
            say("This game shows its scores only at the end.")

    def _help(self) -> None:
        say_all(_HELP.splitlines())
        self._explained.clear()
        self._list_moves()


def _quit() -> None:
    raise EOFError


def _entry(option: MoveOption, gain: str) -> str:
    """Describe a move. A face's rule shows at the moment of choosing it."""
    notes = [f"scores {gain} now" if gain else "", option.remark]
    entry = option.label if option.refuses else option.move
    entry += f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    if option.look and not option.spots and len(option.look.panels) == 1:
        text = panel_text(option.look.panels[0])
        entry += f": {text}" if text else ""
    return f"{entry} -- {option.warning}" if option.warning else entry


def _timed(typed: str, moves: Sequence[str], race: Race) -> tuple[str, int]:
    """Split `slap 850` in two. A reaction without a time comes at the last moment."""
    found = _TIMED.fullmatch(" ".join(typed.split()))
    if found and not any(normal(move) == normal(typed) for move in moves):
        return found[1], int(found[2])
    return typed, race.limit_ms


def _numbered(options: Sequence[MoveOption]) -> list[MoveOption]:
    if any(one.cell.isdecimal() for one in options):
        return []
    return [one for one in options if not one.cell]


def _names(option: MoveOption) -> list[str]:
    return [normal(option.move), normal(option.label)] if option.refuses else [normal(option.move)]


def _meant(typed: str, prompt: Prompt) -> MoveOption | None:
    """Find the move with that text or number, or the only one that picks what was named."""
    options, wanted = prompt.options, normal(typed)
    if exact := [one for one in options if wanted in _names(one)]:
        return exact[0]
    if typed.isdecimal() and (numbered := _numbered(options)):
        if len(typed) > _LONGEST_NUMBER or not 1 <= int(typed) <= len(numbered):
            raise IllegalMove(f"The moves are numbered 1 to {len(numbered)}.")
        return numbered[int(typed) - 1]
    named = [one for one in options if one.cell and normal(one.cell) == wanted]
    named = named or [one for one in options if normal(one.label) == wanted]
    if len(named) > 1:
        raise IllegalMove(f"Say which: {joined((one.move for one in named), 'or')}.")
    if not named and typed.isdecimal():
        raise IllegalMove(f"No cell that you can pick is called {typed[:_LONGEST_NUMBER]}.")
    return named[0] if named else None

"""Asks the parser's table how a half-typed text can go on, so that nothing repeats the grammar."""

import re
from collections import deque
from functools import cache
from typing import Any

from lark import UnexpectedInput
from lark.parsers.lalr_analysis import Shift

from tablerules.language.syntax.parser import expression_parser

Stack = tuple[int, ...]
_END = "$END"
_SAMPLES = {"NAME": "x", "ASSIGN": "=", "RPAR": ")", "RSQB": "]"}
_LOOKAROUND = re.compile(r"\\b|\(\?[=!].*")
_CHOICE = re.compile(r"\(\?:([^()]*)\)")
_MOST_TRIED = 2_000


class Continuations:
    """The ways in which a text can go on. It raises UnexpectedInput for a wrong one."""

    def __init__(self, text: str, start: str) -> None:
        # A verb is one only if something follows it.
        parser = expression_parser().parse_interactive(f"{text} x", start=start)
        try:
            for token in parser.iter_parse():
                if (token.start_pos or 0) >= len(text):
                    break
        except UnexpectedInput as error:
            if (error.pos_in_stream or 0) < len(text):
                raise
        state: Any = parser.parser_state
        self._table, self._last = state.parse_conf.states, state.parse_conf.end_state
        self._stack: Stack = tuple(state.state_stack)

    def takes(self, terminal: str) -> bool:
        return self._after(self._stack, terminal) is not None

    def words(self) -> list[str]:
        """The grammar's own words and phrases that can come next."""
        return [word for name, words in _words().items() if self.takes(name) for word in words]

    def ending(self) -> str | None:
        """The fewest words that make the text whole."""
        samples = _SAMPLES | {name: words[0] for name, words in _words().items()}
        queue, seen = deque([(self._stack, "")]), set[Stack]()
        while queue and len(seen) < _MOST_TRIED:
            stack, words = queue.popleft()
            if self._after(stack, _END) is not None:
                return words
            # Closing a bracket is never a detour, and keeps the search small.
            closing = [name for name in ("RPAR", "RSQB") if self._after(stack, name)]
            for name in closing or samples:
                if (after := self._after(stack, name)) and after not in seen:
                    seen.add(after)
                    queue.append((after, f"{words} {samples[name]}"))
        return None

    def _after(self, stack: Stack, terminal: str) -> Stack | None:
        while terminal in self._table[stack[-1]]:
            action, argument = self._table[stack[-1]][terminal]
            if action is Shift:
                return (*stack, argument)
            stack = stack[: len(stack) - len(argument.expansion)]
            stack = (*stack, self._table[stack[-1]][argument.origin.name][1])
            if terminal == _END and stack[-1] == self._last:
                return stack
        return None


def continuations(text: str, start: str) -> Continuations | None:
    try:
        return Continuations(text, start)
    except UnexpectedInput:
        return None


@cache
def _words() -> dict[str, list[str]]:
    """The spellings of each terminal that is made of words."""
    found = {}
    for terminal in expression_parser().terminals:
        pattern = _LOOKAROUND.sub("", terminal.pattern.to_regexp()).replace(r"\s+", " ")
        spellings = _spellings(pattern)
        if all(re.fullmatch("[a-z]+( [a-z]+)*", one) for one in spellings):
            found[terminal.name] = spellings
    return found


def _spellings(pattern: str) -> list[str]:
    choice = _CHOICE.search(pattern)
    if not choice:
        return pattern.split("|")
    before, after = pattern[: choice.start()], pattern[choice.end() :]
    return [word for one in choice[1].split("|") for word in _spellings(before + one + after)]

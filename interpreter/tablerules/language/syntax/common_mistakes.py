"""Hints for what newcomers write by habit, from rulebooks or from other languages."""

import re

from tablerules.diagnostics.hints import (
    Hint,
    Replace,
)

FUNCTIONS = {
    **dict.fromkeys(("len", "length", "size"), Hint("write count(...)", Replace("count"))),
    **dict.fromkeys(
        ("random", "roll", "choice"), "chance is a step: `roll DICE`, or `pick n from 1..6`"
    ),
    "pow": "write power(2, n)",
    **dict.fromkeys(("combinations", "powerset"), "write subsets(list, n)"),
    "neighbors": "write neighbours(...)",
    "last": Hint("write top(...)", Replace("top")),
    "bottom": Hint("write first(...)", Replace("first")),
    "right": "write left(player, -1)",
    "range": "write 1..6",
    "shuffled": "shuffling is a step: shuffle deck",
}
PROCEDURES = {
    **dict.fromkeys(
        ("win", "lose", "stop"), "write `end game`; `scoring` and `endings` say who wins"
    ),
    **dict.fromkeys(("deal", "draw"), "write it under `procedures`, or: move top(deck) to me.hand"),
}
_ARITHMETIC = r"([\w.]+) *([-+]) *(\d+)"
# Each is tried on a whole text that does not parse. `\1` stands for what the brackets matched.
_IN_EFFECTS = {
    r"move (?:top )?(\d+) (?:cards? )?(?:from|of) ([\w.]+) .*": r"write top(\2, \1) for the cards",
    r"deal\b.*": "to deal, write `for: p in players` and `do: move top(deck, 5) to p.hand`",
    _ARITHMETIC: r"to change it, write \1 \2= \3",
    r"end game \w+": "an ending is not called: give it an `if`, and write just `end game`",
    r"end \w+": "`end turn` and `end game` end things; a loop ends by its condition",
    r"(?!(?:let|move|pick|swap|turn|roll|tell|create|destroy) )([^\W\d]\w*) (\w+)": (
        r"to run a procedure, write \1(\2)"
    ),
    r"create .*": "write create NAME in ZONE, with quotes around a name of several words",
    r"tell .*": "write tell FIELD of CARDS, or tell whether FIELD of CARDS is VALUE",
}
_ANYWHERE = {
    r"(?:.*= *roll .*|roll \d*d\d+.*)": (
        "`roll tray` rolls the dice in a zone, and gives no value; or write `pick n from 1..6`"
    ),
    r"(?!(?:move|pick|choose|take|draw) )(\w+) from ([\w.]+)": (
        r"a choice without an action has no colon: choose \1 from \2"
    ),
    r".*\bseat (\d+).*": r"in an expression, write seat(\1)",
    r".*\bfor \w+ in [^()]* if (?!.* else ).*": (
        Hint("to keep only some items, write `where`, not `if`", Replace("where", only_for="if"))
    ),
    r"(\w+(?:, *\w+)+)": r"several go in square brackets: [\1]",
    r".*?([\w.]+) is empty\b.*": r"write empty(\1)",
    r".*?([\w.]+) is not empty\b.*": r"write not empty(\1)",
    r".*\*\*.*": "write power(2, n)",
    r".* is ((?:not )?)([A-Z]\w*|'[^']*').*": (
        r"for a card's name, write `is \1a \2`; to compare two values, write == or !="
    ),
    r".* is not .*": "to compare two values, write !=",
    r".* is .*": Hint("to compare two values, write ==", Replace("==", only_for="is")),
    r".*(?:[=(,+]|\bin) *\[([^\[\]]*)\].*": r"write a list as list(\1)",
}
# The same for whole steps, where the place at which parsing stops says nothing.
_STEPS = {
    r"[\w.()]+(?: \w+)? (win|lose)s?(?: the game)?": (
        r"say it under `endings`, as in {my_ending: {if: CONDITION, result: \1}}"
    ),
    r"(choose|may|may_repeat|sealed) (\w+)": r"write it with a colon: {\1: \2}",
    r"if (.+?),? then (.+)": r"write it on two lines: `- if: \1`, and below that `then: \2`",
    r"(for|while|repeat) (.+?),? do (.+)": (
        r"write it on two lines: `- \1: \2`, and below that `do: \3`"
    ),
}
_LONGEST = 200  # the patterns are slow on long texts


def is_arithmetic(text: str) -> bool:
    # `points - 1` is no second effect after a dash.
    return len(text) <= _LONGEST and bool(re.fullmatch(_ARITHMETIC, text.strip()))


def for_text(text: str, start: str) -> str | None:
    return _hint(text, _IN_EFFECTS | _ANYWHERE if start == "effect" else _ANYWHERE)


def for_step(text: str) -> str | None:
    return _hint(text, _STEPS)


def _hint(text: str, patterns: dict[str, str]) -> str | None:
    if len(text) > _LONGEST:
        return None
    for pattern, hint in patterns.items():
        if found := re.fullmatch(pattern, text.strip()):
            return hint if isinstance(hint, Hint) else found.expand(hint)
    return None

"""The text of a new ruleset: a small game to change, or a variant that changes nothing yet."""

import re
from collections.abc import Callable
from pathlib import Path

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.wording import quoted
from tablerules.model.ir.parts import Parts
from tablerules.rulebook.phrases import written
from tablerules.source.bundled import DATA
from tablerules.system.shell import as_argument
from tablerules.system.text import wrapped

TEMPLATE = DATA / "rulesets" / "templates" / "game.yaml"
_PLAIN = re.compile(r"[\w.][\w ./-]*\w|\w")
_OPTIONS_SHOWN = 3


def new_game(title: str, file: str, original: Path = TEMPLATE) -> dict[str, str]:
    """The text of each file to write, by its name. The ruleset comes first.

    The files that a starter names lie beside it and start with its name, as `dice.examples.yaml`
    does. In its comments, `FILE` stands for the ruleset itself.
    """
    text = original.read_text(encoding="utf-8")
    own = rf"(?<![\w.-]){re.escape(original.stem)}([\w.-]*\.\w+)"
    named = {found[0]: title + found[1] for found in re.finditer(own, text)}
    copies = {old: new for old, new in named.items() if (original.parent / old).is_file()}
    copies.pop(original.name, None)
    names = copies | dict.fromkeys(("FILE", original.name), file)

    def line(found: re.Match[str]) -> str:
        if found[0].startswith("name: "):
            return f"name: {scalar(title)}"
        rules, sign, comment = found[0].partition("#")
        return renamed(rules, scalar) + sign + renamed(comment, as_argument)

    def renamed(part: str, write: Callable[[str], str]) -> str:
        # In one pass, so that a new name is never taken for an old one.
        return re.sub(
            rf"\bFILE\b|{own}",
            lambda old: write(names[old[0]]) if old[0] in names else old[0],
            part,
        )

    beside = {new: (original.parent / old).read_text("utf-8") for old, new in copies.items()}
    return {file: re.sub(r"(?m)^.+", line, text), **beside}


def new_variant(title: str, file: str, extends: str, parent: Compiled) -> str:
    lines = [
        "# A variant says only what differs. Remove the # in front of a change below, and then:",
        f"#   tablerules show --diff {as_argument(file)}",
        f"#   tablerules validate {as_argument(file)}",
        f"#   tablerules play {as_argument(file)}",
        f"# To see all that you can change: tablerules show {as_argument(extends)}",
        f"extends: {scalar(extends)}",
        f"name: {scalar(title)}",
        *_option_changes(parent),
        *_action_changes(parent),
        "",
        "# A new part needs `add` before its name. `NAME: remove` takes a part away.",
        "# scoring:",
        "#   add head_start: 1 if me == seat(1) else 0",
        "",
        "# Inherited examples run too. `test --update` writes here the results that you change.",
        "examples:",
        "  the variant starts:",
        "    expect:",
        f"      count(players): {parent.game.players}",
    ]
    return "\n".join(lines) + "\n"


def _option_changes(parent: Compiled) -> list[str]:
    options = list(parent.game.options.values())[:_OPTIONS_SHOWN]
    lines = [f"#   {one.name}: {{default: {scalar(written(one.value))}}}" for one in options]
    return ["", "# Give an option another default.", "# options:", *lines] if lines else []


def _action_changes(parent: Compiled) -> list[str]:
    names = list(dict.fromkeys(one.procedure.name for one in Parts(parent.checked).actions))
    if not names:
        return []
    advice = f"Put steps `before` or `after` an action or a procedure. Actions: {', '.join(names)}."
    return [
        "",
        *(f"# {line}" for line in wrapped(advice, 98).splitlines()),
        "# actions:",
        f"#   {names[0]}:",
        "#     after: say $me has moved.",
    ]


def scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quoted(text)

"""The text of a new ruleset: a small game to change, or a variant that changes nothing yet."""

import json
import re
import shlex

from tablerules.checks.parts import Parts
from tablerules.checks.setups import as_argument
from tablerules.compiler.loader import Compiled
from tablerules.match.rules_sheet import wrapped, written
from tablerules.source.bundled import DATA

_PLAIN = re.compile(r"[\w.][\w ./-]*\w|\w")
_OPTIONS_SHOWN = 3


def new_game(title: str, file: str) -> str:
    template = (DATA / "rulesets" / "templates" / "game.yaml").read_text(encoding="utf-8")
    # In one pass, so that a title or a file's name is never taken for a placeholder.
    filled = re.sub(
        r"(?m)FILE|^name: .*",
        lambda found: as_argument(file) if found[0] == "FILE" else f"name: {_scalar(title)}",
        template,
    )
    return _schema_line() + filled


def new_variant(title: str, file: str, extends: str, parent: Compiled) -> str:
    lines = [
        "# A variant says only what differs. Remove the # in front of a change below, and then:",
        f"#   tablerules show --diff {as_argument(file)}",
        f"#   tablerules validate {as_argument(file)}",
        f"#   tablerules play {as_argument(file)}",
        f"# To see all that you can change: tablerules show {shlex.quote(extends)}",
        f"extends: {_scalar(extends)}",
        f"name: {_scalar(title)}",
        *_option_changes(parent),
        *_action_changes(parent),
        "",
        "# A new part needs `add` before its name. `NAME: remove` takes a part away.",
        "# scoring:",
        "#   add head_start: 1 if me == seat(1) else 0",
        "",
        "# Inherited examples run too. Drop one that a change outdates with `ITS NAME: remove`.",
        "examples:",
        "  the variant starts:",
        "    expect:",
        f"      count(players): {parent.game.players}",
    ]
    return _schema_line() + "\n".join(lines) + "\n"


def _option_changes(parent: Compiled) -> list[str]:
    options = list(parent.game.options.values())[:_OPTIONS_SHOWN]
    lines = [f"#   {one.name}: {{default: {_scalar(written(one.value))}}}" for one in options]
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


def _schema_line() -> str:
    schema = DATA / "schemas" / "ruleset.schema.json"
    return f"# yaml-language-server: $schema={schema.as_uri()}\n"


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)

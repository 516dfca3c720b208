"""Reads the code blocks and tables of the pages under docs/."""

import re
import shlex
from pathlib import Path

from commands import run

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name):
    """(heading, language, text) of each code block."""
    heading, found = "", []
    for match in re.finditer(r"^#+ ([^\n]*)|^```(\w*)\n(.*?)^```", page(name), re.S | re.M):
        heading = match[1] or heading
        if match[3]:
            found.append((heading, match[2], match[3]))
    return found


def recipes():
    """(heading, whole ruleset) of each recipe in the cookbook."""
    (_, _, deck), *rest = blocks("cookbook")
    return [
        (heading, text if text.startswith(("format:", "extends:")) else deck + text)
        for heading, _, text in rest
    ]


def follow(name, folder):
    """Does as a reader would: saves each block that starts `# FILE`, and types each command."""
    typed = 0
    for _, language, text in blocks(name):
        if file := re.match(r"# (\S+\.yaml)(, continued)?\n", text):
            with (folder / file[1]).open("a" if file[2] else "w", encoding="utf-8") as stream:
                stream.write(text)
        elif language == "console":
            for command, shown in re.findall(
                r"^\$ tablerules (.*)\n((?:(?!\$ ).*\n)*)", text, re.M
            ):
                _check_output(command, shown)
                typed += 1
    return typed


def _check_output(command, shown):
    """`...` stands for any lines on a line of its own, and for any words within one."""
    ran = run(*shlex.split(command))
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.splitlines()
    )
    assert re.fullmatch(pattern, ran.out), f"{command}\n{ran.out}{ran.err}"
    assert ran.status == ("error[" in shown), f"{command}\n{ran.err}"

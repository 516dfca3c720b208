"""Rules that have no sentence of their own, as an outline of what the ruleset says."""

import re
from collections.abc import Iterator

from tablerules.diagnostics.wording import inert, joined, spoken
from tablerules.engine.knowledge.events import capital
from tablerules.source.tree import Mapping, Node

Lines = tuple[tuple[int, str], ...]  # each after its depth
_HEADINGS = {
    "if": "If {}",
    "else if": "Otherwise, if {}",
    "else": "Otherwise",
    "for": "For each {}",
    "while": "As long as {}",
    "repeat": "{} times",
    "turns": "Take turns, {}",
    "from": "starting with {}",
    "until": "until {}",
    "choose": "Do one of: {}",
    "may": "You may do one of: {}",
    "may_repeat": "You may do, as often as you like: {}",
    "sealed": "All choose in secret, then reveal: {}",
    "race": "All race to: {}",
    "who": "(this is for {})",
    "on": "When {}",
    "points": "score {}",
}
_HOLD_STEPS = ("do", "then", "else")


def outline(node: Node) -> Lines:
    return tuple(_lines(node, 0))


def action_outline(action: Node) -> Lines:
    lines = [(0, f"Pick {_words(key)} from {_words(one)}") for key, one in action["with"].pairs()]
    for _, condition in action["require"].pairs():
        when = f"If {_words(condition['if'])}: only" if condition["if"] else "Only"
        lines.append((0, f"{when} if {_words(condition['that'] or condition)}"))
    return (*lines, *outline(action["do"]))


def _lines(node: Node, depth: int) -> Iterator[tuple[int, str]]:
    for step in node.each():
        if not isinstance(step, Mapping):
            yield from [(depth, capital(_words(step)))] * bool(step.word())
            continue
        heading = [
            _HEADINGS[key.text].format(joined(map(_words, value.each()), "or"))
            for key, value in step.pairs()
            if key.text in _HEADINGS and key.text not in _HOLD_STEPS
        ]
        yield from [(depth, capital(", ".join(heading)))] * bool(heading)
        for key in _HOLD_STEPS:
            if key == "else" and step[key]:
                yield depth, _HEADINGS[key]
            yield from _lines(step[key], depth + bool(heading))


def _words(node: Node) -> str:
    text = re.sub(r"\bme\.(?=\w)", "your ", " ".join(node.word().split()))
    for sign, words in (("==", "is"), ("!=", "is not"), (">=", "≥"), ("<=", "≤"), ("*", "×")):
        text = text.replace(f" {sign} ", f" {words} ")
    return inert(spoken(re.sub(r"(?<=\w)\.\.(?=\w)", " to ", text)))

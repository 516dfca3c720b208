"""Misspells up to 200 keys and names of each ruleset in turn, and sees what the checker says.

    python tests/language/slips.py [GAME...]

A slip counts as found if a finding stands on its line and suggests the word as it was. Prose is
left alone. So are names that are declared and never used, such as a condition's: misspelt, they
give the same game.
"""

import random
import re
import sys
import tempfile
from pathlib import Path
from shutil import copytree

from tablerules import RulesetError, load
from tablerules.source.bundled import DATA, bundled_rulesets

_PROSE = re.compile(
    r"\s*(- )?(text|sentence|name|reason|rule|label|keys|examples|extends|from: \S+csv)\b"
)
_WITHIN_A_LINE = r"'[^']*'|#.*|(?<=text:).*|(?<=reason:).*|(?<=sentence:).*|(?<=say ).*"


def words_in(text):
    """(start, word) of each key and name."""
    offset, prose_indent, in_rulings = 0, None, False
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        code = re.sub(_WITHIN_A_LINE, _blank, line)
        in_rulings = line.startswith("rulings") or (in_rulings and indent > 0)
        if prose_indent is not None and indent > prose_indent:
            code = ""
        else:
            prose = _PROSE.match(line) and re.match(r"\s*\w+:", line)
            prose_indent = indent if prose or "- say " in line else None
            code = prose[0] if prose else code
        if not (in_rulings and indent):
            for word in re.finditer(r"[^\W\d][\w-]*\w", code):
                if len(word[0]) > 2:
                    yield offset + word.start(), word[0]
        offset += len(line) + 1


def _blank(found):
    return " " * len(found[0])


def misspelt(word, rng):
    """With a letter dropped, doubled, changed, or swapped with the next."""
    while True:
        at = rng.randrange(len(word) - 1)
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        slip = rng.choice(
            [
                head + tail,
                head + letter * 2 + tail,
                head + rng.choice("aeiourstn") + tail,
                head + tail[0] + letter + tail[1:],
            ]
        )
        if slip != word and slip[0].isalpha():
            return slip


def outcomes(name, folder, most):
    """For each slip that changes anything: whether it was found, and a line about it."""
    copytree(DATA / "rulesets", folder, dirs_exist_ok=True)
    path = Path(folder) / bundled_rulesets()[name].relative_to(DATA / "rulesets")
    text, rng = path.read_text(encoding="utf-8"), random.Random(name)
    words = list(words_in(text))
    for start, word in rng.sample(words, min(most, len(words))):
        slip = misspelt(word, rng)
        path.write_text(text[:start] + slip + text[start + len(word) :], encoding="utf-8")
        try:
            findings = load(path).warnings
        except RulesetError as error:
            findings = error.diagnostics
        if not findings and len(re.findall(rf"(?<![\w-]){word}(?![\w-])", _code(text))) == 1:
            continue
        line = text.count("\n", 0, start) + 1
        found = any(
            (one.line, Path(one.file).name) == (line, path.name)
            and re.search(rf'did you mean "([^"]* )?{word}( [^"]*|\(.*)?"', " ".join(one.hints))
            for one in findings
        )
        yield found, f"{name}:{line}: {word} -> {slip}: {findings[0] if findings else 'no finding'}"


def _code(text):
    return " ".join(word for _, word in words_in(text))


if __name__ == "__main__":
    results = []
    for game in sys.argv[1:] or bundled_rulesets():
        with tempfile.TemporaryDirectory() as scratch:
            results += outcomes(game, scratch, most=200)
    print(*(report for found, report in results if not found), sep="\n")
    hits = sum(found for found, _ in results)
    print(f"{hits} of {len(results)} slips found ({hits / len(results):.1%})")

"""Editors

A client edits Forest Shuffle in 21 places, through `tablerules lsp`. The server's time from a
message to its answer is set against the time to load that ruleset once. Completion in a look or a
`sentence` is not among them, and needs a whole check.
"""

import gc
import re
import shutil
import statistics
import tempfile
from pathlib import Path

import tablerules
from benchmarks.page import Row
from benchmarks.timing import seconds_of, short
from editor.client import CURSOR, Editor
from tablerules.source.bundled import bundled_rulesets

GAME = bundled_rulesets()["forest-shuffle"]
TEXT = GAME.read_text("utf-8")
EDITED = "count(winters) == 3"


def rows(brief):
    with tempfile.TemporaryDirectory() as folder:
        for file in GAME.parent.glob("forest-shuffle.*"):
            shutil.copy(file, folder)
        editor = Editor(Path(folder).resolve())
        yield from answers(editor, places=2 if brief else 21)
        yield memory(editor, edits=10 if brief else 1000)
        assert editor.leave() == (0, "")


def answers(editor, places):
    def completed(editor):
        assert editor.completions()

    # Each member's dot, from the first line to the last, with the rest of its line not yet typed.
    dots = list(re.finditer(r"(?m)^[^#\n{\[]*?\b(?:me|c|t|p|this)\.(?=[a-z])(.*)", TEXT))
    checks, completions, loads = [], [], [one_load()]
    for number in range(places):
        edited = TEXT.replace(EDITED, f"{EDITED} + 0 * {number}")
        loads.append(one_load())
        checks.append(cost(editor, edited, Editor.diagnostics) / loads[-1])
        dot = dots[number * (len(dots) - 1) // (places - 1)]
        half = TEXT[: dot.start(1)] + CURSOR + TEXT[dot.end() :]
        completions.append(cost(editor, half, completed) / loads[-1])
    detail = f"One load takes {1000 * statistics.median(loads):.0f} ms"
    yield Row("Diagnostics, in loads", short(statistics.median(checks)), detail)
    yield Row("Completion, in loads", short(statistics.median(completions)))


def memory(editor, edits):
    sizes = []
    for number in range(1, edits + 1):
        # Every third text is sound, and no two are alike.
        typed = ("3 + 0 * {}", "3 + cuont{}", "me.x{} + (me.")[number % 3].format(number)
        editor.type(GAME.name, TEXT.replace(EDITED, f"1 == {typed}{CURSOR}"))
        editor.diagnostics()
        if number % 10 == 0:
            editor.completions(), editor.hover()
        if number % (edits // 5) == 0:
            sizes.append(f"{megabytes(editor):.0f}")
    detail = f"After each fifth of them: {', '.join(sizes)}"
    return Row(f"Memory after {edits:,} edits", f"{sizes[-1]} MB", detail)


def cpu_seconds(editor):
    threads = Path(f"/proc/{editor.process.pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e9


def megabytes(editor):
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000


def one_load():
    gc.collect()
    return seconds_of(lambda: tablerules.load(GAME))


def cost(editor, text, answer):
    editor.type(GAME.name, TEXT).diagnostics()
    editor.outline()  # returns once the server has tidied up
    start = cpu_seconds(editor)
    answer(editor.type(GAME.name, text))
    return cpu_seconds(editor) - start

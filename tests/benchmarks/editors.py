"""Measures the language server on Forest Shuffle: python tests/benchmarks/editing.py [EDITS]

A real client talks to `tablerules lsp`. The server's CPU time from a message to its answer is set
against that of one load in this process, in turns. It reads /proc, so it needs Linux.
"""

import gc
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import tablerules
from editor.client import CURSOR, Editor
from tablerules.source.bundled import bundled_rulesets

ROUNDS = 21
GAME = bundled_rulesets()["forest-shuffle"]


def cpu_seconds(editor):
    threads = Path(f"/proc/{editor.process.pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e9


def megabytes(editor):
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000


def one_load():
    gc.collect()
    start = time.process_time()
    tablerules.load(GAME)
    return time.process_time() - start


def cost(editor, text, answer):
    editor.type(GAME.name, GAME.read_text("utf-8")).diagnostics()
    editor.outline()  # returns once the server has tidied up
    start = cpu_seconds(editor)
    answer(editor.type(GAME.name, text))
    return cpu_seconds(editor) - start


def report(name, ratios, target):
    middle = statistics.median(ratios)
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{name:<34}{middle:>5.2f}  {spread:<14}at most {target}  ", end="")
    print("met" if middle <= target else "MISSED")


def main(edits="1000"):
    text = GAME.read_text("utf-8")
    # Each member's dot, from the first line to the last, with the rest of its line not yet typed.
    dots = list(re.finditer(r"(?m)^[^#\n{\[]*?\b(?:me|c|t|p|this)\.(?=[a-z])(.*)", text))
    dots = [dots[number * (len(dots) - 1) // (ROUNDS - 1)] for number in range(ROUNDS)]
    with tempfile.TemporaryDirectory() as folder:
        for file in GAME.parent.glob("forest-shuffle.*"):
            shutil.copy(file, folder)
        editor = Editor(Path(folder).resolve())
        one_load()
        checks, completions = [], []

        def completed(editor):
            assert editor.completions()

        for number, dot in enumerate(dots):
            edited = text.replace("count(winters) == 3", f"count(winters) == 3 + 0 * {number}")
            checks.append(cost(editor, edited, Editor.diagnostics) / one_load())
            half = text[: dot.start(1)] + CURSOR + text[dot.end() :]
            completions.append(cost(editor, half, completed) / one_load())
        print(f"One load takes {1000 * statistics.median(one_load() for _ in range(5)):.0f} ms.")
        report("Diagnostics, in loads", checks, 1.5)
        report("Completion, in loads", completions, 0.5)
        sizes = []
        for number in range(1, int(edits) + 1):
            # Every third text is sound, and no two are alike.
            typed = ("3 + 0 * {}", "3 + cuont{}", "me.x{} + (me.")[number % 3].format(number)
            editor.type(GAME.name, text.replace("count(winters) == 3", f"1 == {typed}{CURSOR}"))
            editor.diagnostics()
            if number % 10 == 0:
                editor.completions(), editor.hover()
            if number % max(1, int(edits) // 10) == 0:
                sizes.append(f"{megabytes(editor):.0f}")
        print(f"MB in use after each tenth of {edits} edits: {' '.join(sizes)}")
        assert editor.leave() == (0, "")


if __name__ == "__main__":
    main(*sys.argv[1:])

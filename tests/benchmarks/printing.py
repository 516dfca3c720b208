"""Printing

`print` makes a PDF of cards that all differ, and that share one picture.
"""

import tempfile
from contextlib import chdir
from pathlib import Path

from PIL import Image

from benchmarks.page import Row
from benchmarks.timing import in_turns, seconds_of
from commands import run
from paper.readback import game, numbered


def rows(brief):
    many = 200 if brief else 2000
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Image.effect_noise((600, 600), 90).convert("RGB").save("art.png")
        ratio = in_turns(lambda: seconds(many), lambda: seconds(many // 10), 1 if brief else 3)
        stored = Path(f"{many}.pdf").read_bytes().count(b"/Subtype /Image")
    detail = f"{ratio.ours:.1f} against {ratio.theirs:.2f} s"
    yield Row(f"{many:,} cards, against {many // 10}", str(ratio), detail)
    yield Row("Copies of the picture in the PDF", str(stored))


def seconds(cards):
    def work():
        assert run("print", name, "--out", f"{cards}.pdf").status == 0

    name = game(Path(), numbered(cards), look=", picture: art.png")
    return seconds_of(work)

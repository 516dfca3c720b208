"""How `print` grows with the cards: PYTHONPATH=tests python -m benchmarks.print_speed"""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image

from commands import run
from paper.readback import game, numbered


def seconds(cards):
    name = game(Path(), numbered(cards), look=", picture: art.png")
    start = time.process_time()
    assert run("print", name, "--out", f"{cards}.pdf").status == 0
    return time.process_time() - start


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Image.effect_noise((600, 600), 90).convert("RGB").save("art.png")
    seconds(10)
    few, many = min(seconds(200), seconds(200)), seconds(2000)
    stored = Path("2000.pdf").read_bytes().count(b"/Subtype /Image")
    print(f"2,000 different cards take {many / few:.1f} times as long as 200 (at most 12):")
    print(f"{many:.1f} s against {few:.2f} s. Their one picture is stored {stored} time(s).")

"""How the time to read a card list grows with its rows: `python tests/benchmarks/sheets.py`.

Workbooks are measured where LibreOffice's `soffice` is there to save them.
"""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tablerules import load
from tablerules.authoring.from_sheet.draft import new_from_sheet
from tablerules.source.files import open_sheet

SIZES, REPEATS = (200, 2000), 5
GAME = """name: Game
players: 2
enums: {suit: [red, blue]}
cards:
  card:
    from: FILE
    fields: {name: text, suit: suit, weight: {type: number, scale: 10}, MORE}
    copies: qty
    label: $name
zones: {row: {holds: card, seen_by: everyone}}
variables: {gold: {start: 0}}
play: [{for: c in row, do: STEP}]
scoring: {gold: gold}
"""


def sheets(rows):
    lines = ["Name,Art,Suit,Weight,Text,Effect,Qty"]
    for n in range(rows):
        suit = ("red", "blue")[n % 2]
        lines.append(f'Beast {n},{n}.png,{suit},{n}.5,"Gain {n},\nthen rest.",gold += {n},1')
    path = Path(f"cards{rows}.csv")
    path.write_text("\n".join(lines), encoding="utf-8")
    yield path
    for kind in ("xlsx", "ods") if shutil.which("soffice") else ():
        profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, path]
        subprocess.run(command, check=True, capture_output=True)
        yield path.with_suffix(f".{kind}")


def through_from(sheet, more="text: text", step="gold += 1"):
    text = GAME.replace("FILE", sheet.name).replace("MORE", more).replace("STEP", step)
    Path("game.yaml").write_text(text, encoding="utf-8")
    load("game.yaml")


def with_effects(sheet):
    through_from(sheet, "effect: steps", "c.effect")


def through_new(sheet):
    draft = new_from_sheet("new", "new.yaml", open_sheet(sheet.name), sheet.name, None)
    Path("new.yaml").write_text(draft.text, encoding="utf-8")
    load("new.yaml")


def seconds(work, sheet):
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work(sheet)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for small, large in zip(*map(sheets, SIZES), strict=True):
            for work in (through_from, with_effects, through_new):
                short, long = seconds(work, small), seconds(work, large)
                times = f"{short:.3f} s, {long:.3f} s: {long / short:.1f} times"
                print(f"{small.suffix:6}{work.__name__:14}{times}", flush=True)
        os.chdir(Path.home())

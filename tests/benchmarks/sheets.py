"""Sheets

Each figure sets the time to load a card list of 2,000 rows against that for 200. Workbooks are
measured where LibreOffice's `soffice` is there to save them.
"""

import shutil
import subprocess
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from benchmarks.page import Row
from benchmarks.timing import in_turns, seconds_of
from commands import run
from tablerules import load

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


def rows(brief):
    ways = {
        "through `from`": through_from,
        "with an effect in each row": with_effects,
        "through `new --from`": through_new,
    }
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for sizes in zip(sheets(2000), sheets(200), strict=True):
            for way, work in ways.items():
                large, small = (partial(seconds_of, partial(work, one)) for one in sizes)
                ratio = in_turns(large, small, 1 if brief else 3)
                detail = f"{ratio.ours:.2f} against {ratio.theirs:.2f} s"
                yield Row(f"`{sizes[0].suffix}` {way}", str(ratio), detail)


def sheets(count):
    lines = ["Name,Art,Suit,Weight,Text,Effect,Qty"]
    for n in range(count):
        suit = ("red", "blue")[n % 2]
        lines.append(f'Beast {n},{n}.png,{suit},{n}.5,"Gain {n},\nthen rest.",gold += {n},1')
    path = Path(f"cards{count}.csv")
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
    assert run("new", "draft", "--from", sheet).status == 0
    Path("draft.yaml").unlink()

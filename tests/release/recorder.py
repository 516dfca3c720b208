"""Makes a release's folder for `test_promises.py`: PYTHONPATH=tests python -m release.recorder DIR

Call the folder `format-F-release-R`, after the ruleset format and the release. After it, name the
games of which to keep a saved game: `limits`, and those that use what is new.
"""

import json
import shutil
import sys
from pathlib import Path

from commands import run
from release.surface import is_documented, surface
from release.test_promises import offers_along
from tablerules import load

RULESETS = Path(__file__).parents[2] / "rulesets"
DOCS = RULESETS.with_name("docs")
TYPED = ["1"] * 3  # a person makes the first move on offer, and then leaves


def keep_game(ruleset, name, first_seat):
    path = ruleset.with_name(f"{name}.json")
    seats = ",".join([first_seat] + ["random"] * (load(ruleset).players - 1))
    run("play", ruleset, "--seats", seats, "--seed", 1, "--save", path, typed=TYPED)
    result = {
        "ruleset": ruleset.name,
        "replay": json.loads(run("replay", path, "--format", "json").out),
        "offers": offers_along(ruleset, json.loads(path.read_text(encoding="utf-8")))[0],
    }
    path.with_suffix(".result").write_text(json.dumps(result) + "\n", encoding="utf-8")


def record(folder, games):
    folder.mkdir()
    for pattern in ("*.*", "starters/*", "classics/*"):
        for path in RULESETS.glob(pattern):
            shutil.copy(path, folder)
    for name in games:
        keep_game(folder / f"{name}.yaml", name, "random")
    keep_game(folder / f"{games[-1]}.yaml", f"{games[-1]}-unfinished", "human")
    names = "".join(f"{name}\n" for name in sorted(surface(folder)) if is_documented(name, DOCS))
    (folder / "surface.txt").write_text(names, encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]), sys.argv[2:])

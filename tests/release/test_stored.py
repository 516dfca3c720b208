"""A server's folder and a PDF, as release 2 made them, open whole. `stored-2` is never changed.

`seen.json` has every link, and what that release showed for it. The folder names the author's own
ruleset by its whole path, which was changed to one that no computer here has.
"""

import json
import shutil
from pathlib import Path

import pytest

from commands import run
from web.serving import Served, Tab

STORED = Path(__file__).parent / "stored-2"
SEEN = json.loads((STORED / "seen.json").read_text(encoding="utf-8"))
TABLES = SEEN["tables"]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = shutil.copytree(STORED / "tables", tmp_path_factory.mktemp("stored") / "tables")
    with Served(folder, "pig") as server:
        yield server


def hand(page):
    areas = page["scene"]["seats"][page["me"]].get("areas", ()) if "scene" in page else ()
    places = [place for area in areas if area["title"] == "hand" for place in area["places"]]
    return [page["looks"][card["look"]]["label"] for one in places for card in one["pieces"]]


def moves(served, table):
    return [[move["seat"], move["move"]] for move in served.saved(table["id"])["moves"]]


def test_the_hosts_link_lists_every_table(served):
    page = served.host.page
    assert served.key == SEEN["host"] and page["problems"] == []
    listed = {one["id"]: one.get("result") for one in page["tables"] + page["played"]}
    assert listed == {table["id"]: table["result"] for table in TABLES.values()}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_each_link_leads_to_its_seat_and_the_game_goes_on(served, table):
    watcher = Tab(served, table["invite"])
    assert [seat["name"] for seat in watcher.page["seats"]] == table["names"]
    assert watcher.page.get("notes", []) == table["notes"] and "me" not in watcher.page
    tabs = [Tab(served, person["key"]) for person in table["people"]]
    for tab, person in zip(tabs, table["people"], strict=True):
        assert (tab.page["me"], hand(tab.page)) == (person["seat"], person["hand"])
        assert len(tab.page.get("prompt", {}).get("options", ())) == person["options"]
    listing = served.listing(table["id"])
    assert listing["moves"] == len(table["moves"]) and "problem" not in listing
    if mover := next((tab for tab in tabs if "prompt" in tab.page), None):
        assert mover.move().keys() == {"id"}
        made = moves(served, table)
        assert made[: len(table["moves"])] == table["moves"] != made
    elif table["result"]:
        assert tabs[0].ask("replay", stop=0)["last"] == len(table["moves"])
    else:
        watcher.ask("join", name="Bo")
        assert "prompt" in tabs[0].until(lambda page: "scene" in page)


def test_a_finished_game_leads_to_the_same_seats_in_its_rematch(served):
    for old, new in zip(TABLES["finished"]["people"], TABLES["its rematch"]["people"], strict=True):
        assert Tab(served, old["key"]).page["sequel"] == new["key"]


def test_a_finished_game_does_not_lead_to_a_seat_that_has_changed_hands(served):
    (ann, bo), rematch = (
        TABLES["finished, and a seat changes hands"]["people"],
        TABLES["rematch with a new guest"],
    )
    assert Tab(served, ann["key"]).page["sequel"] == rematch["people"][0]["key"]
    assert Tab(served, bo["key"]).page["sequel"] == rematch["invite"]


def test_a_table_finds_its_authors_ruleset_again(tmp_path):
    folder, table = shutil.copytree(STORED, tmp_path / "copy"), TABLES["own ruleset"]
    file, ruleset = folder / "tables" / f"{table['id']}.table", folder / "lanterns.yaml"
    file.write_text(json.dumps({**json.loads(file.read_text()), "game": str(ruleset)}))
    with Served(folder / "tables", ruleset) as served:
        ann, person = Tab(served, table["people"][0]["key"]), table["people"][0]
        assert hand(ann.page) == person["hand"]
        assert "outdated" not in served.listing(table["id"])
        ruleset.write_text(ruleset.read_text().replace("name: Lanterns", "name: Lamps"))
        assert served.host.ask("new_rules", table=table["id"]).keys() == {"id"}
        assert hand(ann.until(lambda page: page["title"] == "Lamps")) == person["hand"]
        assert moves(served, table) == table["moves"]


def test_a_printed_pdf_still_knows_its_box(folder):
    shutil.copytree(STORED, folder, dirs_exist_ok=True)
    command = ("print", "lanterns.yaml", "--since", "lanterns.pdf", "--out", "update.pdf")
    assert "nothing to print" in run(*command).out
    sheet = folder / "lanterns.csv"
    sheet.write_text(sheet.read_text().replace("Beacon,5", "Beacon,6"))
    out, new = run(*command).out.split("New or changed:")
    assert "2 × Beacon [a519e6a3]" in out and "2 × Beacon" in new and "Candle" not in out + new

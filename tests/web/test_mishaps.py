"""Damaged files, a full disk and lost rulesets cost no table and tell no secret."""

import json
import os
import shutil
from pathlib import Path

import pytest

from commands import run
from small_game import GAME, changed
from tablerules.web.host.folder import TableFolder
from web.serving import Served, Tab, finish

PEOPLE = ["human", "human"]
STORED = Path(__file__).parents[1] / "release" / "stored-2" / "tables"
KEY, OTHER_KEY = "k" * 22, "o" * 22
NEVER = [None, {"a": 1}, [[]], [None], float("nan"), float("inf"), -1]
DAMAGE = {
    **dict.fromkeys(("title", "rules", "result", "sequel"), [5, True]),
    **dict.fromkeys(("begun", "closed"), ["no", 0]),
    **dict.fromkeys(("created", "seconds", "pace"), ["12", True, 1e300]),
    "game": ["", "a\0b", "\ud800", 5],
    "options": [[], {"a": None}],
    "seats": ["ab", [], ["human"], [5, 5], ["", ""], ["human", "random"]],
    "names": ["ab", ["Ann"], [5, 5], ["x" * 25, "Bo"]],
    "keys": ["ab", [5, 5], [KEY], [KEY, KEY], [KEY, "short"], [KEY, "é" * 22], [KEY, KEY + "\n"]],
    "invite": ["", "é" * 22, 5],
    "moves": ["3", 1.5, True],
    "notes": ["abc", ["abc"], [[1, "Ann"]], [["1", "Ann", "x"]], [[1, 2, 3]], [[1, "a", "b", "c"]]],
}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server that its tests kill and start again."""
    file = tmp_path_factory.mktemp("mishaps") / "small.yaml"
    file.write_text(GAME)
    with Served(file.parent / "tables", file, "kuhn-poker", "goofspiel", "tic-tac-toe") as served:
        served.file = file
        yield served


def restart(served):
    served.kill()
    served.start()


def read_folder(path):
    folder = TableFolder(path)
    folder.release()
    return folder


@pytest.mark.parametrize("field", DAMAGE)
def test_a_table_with_any_field_damaged_is_named_and_left_alone(tmp_path, field):
    sound = json.loads(next(STORED.glob("pig-*.table")).read_text())
    shutil.copy(next(STORED.glob("goofspiel-*.table")), tmp_path / "sound.table")
    damaged = [{**sound, field: value} for value in [*NEVER, *DAMAGE[field]]]
    for data in [*damaged, {name: sound[name] for name in sound if name != field}]:
        (tmp_path / "damaged.table").write_text(json.dumps(data))
        folder = read_folder(tmp_path)
        [problem] = folder.problems
        assert list(folder.records) == ["sound"] and "damaged.table" in problem, data.get(field)
        assert not any(key in problem for key in (KEY, *sound["keys"]))


def test_other_files_that_are_no_table_of_their_own(tmp_path):
    text = next(STORED.glob("pig-*.table")).read_text()
    others = {"pig copy": text, "list": "[]", "deep": "[" * 10**5, "cut": text[:99], "empty": ""}
    others["stuck"] = json.dumps({**json.loads(text), "invite": OTHER_KEY, "begun": False})
    for name, content in {"pig": text, **others}.items():
        (tmp_path / f"{name}.table").write_text(content)
    (tmp_path / "folder.table").mkdir()
    (tmp_path / "server").write_text('{"key": "é"}', encoding="utf-8")
    folder = read_folder(tmp_path)
    assert list(folder.records) == ["pig"] and len(folder.problems) == len(others) + 1
    assert folder.host_key.isascii()


def test_the_others_go_on_beside_damaged_tables_and_no_secret_is_told(own):
    _, (ann, _) = own.seated("kuhn-poker", PEOPLE)
    damage = [{"created": None}, {"seconds": "12"}, {"keys": [5, 5]}]
    files = [own.folder / f"{own.open('kuhn-poker', PEOPLE)['table']}.table" for _ in damage]
    sealed, (bo, _) = own.seated("goofspiel", PEOPLE)
    bo.move(6)
    own.kill()
    for file, fields in zip(files, damage, strict=True):
        file.write_text(json.dumps({**json.loads(file.read_text()), **fields}))
    saved = own.saved(sealed)
    saved["moves"][0]["check"] = "00000000"
    (own.folder / f"{sealed}.json").write_text(json.dumps(saved))
    own.start()
    assert sorted(one.split('"')[1] for one in own.host.page["problems"]) == sorted(map(str, files))
    assert Tab(own, ann.key).move().keys() == {"id"}
    assert "cannot be opened" in Tab(own, bo.key).gone
    own.host.until(lambda _: "move 1 (seat 1)" in own.listing(sealed).get("problem", ""))
    assert saved["moves"][0]["move"] == "bid 7 of spades" and "7 of" not in str(own.host.received)
    with own.full_disk():
        assert "still open" in own.host.ask("close", table=sealed)["refused"]
    assert own.host.ask("close", table=sealed).keys() == {"id"}


def test_a_faults_message_is_shown_only_when_the_host_asks(own):
    own.file.write_text(
        changed("do: move card to pile", "do: me.points = pile[card.value + 40].value")
    )
    table, (ann, _) = own.seated("small.yaml", PEOPLE)
    ann.move(
        next(n for n, one in enumerate(ann.page["prompt"]["options"]) if one["action"] == "lay")
    )
    own.host.until(lambda _: "small.yaml:" in own.listing(table).get("problem", ""))
    assert "item 4" not in str(own.host.received)
    assert "item 4" in own.host.ask("details", table=table)["details"]


def test_a_touched_game_goes_on_and_only_other_contents_stop_it(own):
    table, (ann, bo) = own.seated("tic-tac-toe", PEOPLE)
    file = own.folder / f"{table}.json"
    os.utime(file, (1, 1))
    assert ann.move().keys() == {"id"}
    ours = file.read_text()
    file.write_text("another's")
    assert "cannot save" in bo.move()["refused"] and file.read_text() == "another's"
    file.write_text(ours)
    assert bo.move().keys() == {"id"}


def test_what_a_full_disk_cannot_keep_is_not_done(own):
    table, (ann, bo) = own.seated("kuhn-poker", PEOPLE)
    with own.full_disk():
        assert "still open" in own.host.ask("close", table=table)["refused"]
        assert "refused" in own.host.ask("reseat", table=table, seat=0, who="random")
    finish([ann, bo])
    record = own.folder / f"{table}.table"
    record.rename(record.with_suffix(".aside"))
    record.mkdir()  # The rematch's own files can be written, but not the way to it.
    before = len(own.host.ask("ping") and own.host.page["tables"])
    assert "cannot save" in ann.ask("rematch")["refused"] and "sequel" not in ann.page
    own.host.until(lambda page: len(page["tables"]) == before)
    record.rmdir()
    assert ann.ask("rematch").keys() == {"id"} and Tab(own, ann.page["sequel"]).page["me"] == 0


def test_a_rematch_gives_a_key_only_to_the_person_it_was_made_for(own):
    _, (ann, bo) = own.seated("kuhn-poker", PEOPLE)
    finish([ann, bo])
    ann.ask("rematch")
    first = Tab(own, bo.until(lambda page: "sequel" in page)["sequel"])
    invite, anns = first.page["invite"], ann.page["sequel"]
    own.host.until(lambda page: page["tables"] and page["tables"][-1]["invite"] == invite)
    rematch = own.host.page["tables"][-1]["id"]
    own.host.ask("reseat", table=rematch, seat=1, who="human")
    namesake = Tab(own, invite)
    namesake.ask("join", name="Bo")
    assert namesake.page["me"] == first.page["me"] == 1
    assert Tab(own, bo.key).page["sequel"] == invite
    restart(own)
    assert [Tab(own, tab.key).page["sequel"] for tab in (ann, bo)] == [anns, invite]
    own.host.ask("close", table=rematch)
    again = Tab(own, bo.key)
    assert "sequel" not in again.page and again.ask("rematch").keys() == {"id"}
    assert Tab(own, again.page["sequel"]).page["me"] == 1


def test_a_table_under_its_saved_rules_keeps_its_pictures(own):
    own.file.with_name("art.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    text = changed("    without:", "    look: {picture: art.svg}\n    without:")
    own.file.write_text(text)
    reworded, (ann, _) = own.seated("small.yaml", PEOPLE)
    own.file.write_text(text.replace("default: 3", "default: 2"))
    older, (bo, _) = own.seated("small.yaml", PEOPLE)
    own.kill()
    own.file.write_text(text)
    saved = own.saved(reworded)
    saved["ruleset"] = saved["ruleset"].replace("name: Small", 'name:   "Small"')
    (own.folder / f"{reworded}.json").write_text(json.dumps(saved))
    own.start()
    for tab in (ann, bo):
        assert (
            "picture" in str(tab.page["looks"])
            and Tab(own, tab.key).page["looks"] == tab.page["looks"]
        )
    own.host.ask("describe", game=0)
    assert [own.listing(one).get("outdated") for one in (reworded, older)] == [None, True]


def test_the_host_sees_warnings_and_no_number_of_them_hides_an_error(own):
    text = GAME + "icons:\n" + "".join(f"  icon{n}: art{n}.png\n" for n in range(25))

    def shown(words):
        page = own.host.until(lambda page: words in str(page["rulesets"]))
        return page["rulesets"][0]["diagnostics"]

    own.file.write_text(text)
    assert "warning[bad-picture]" in shown("art0.png")[0]
    own.file.write_text(text + "examples: lost.yaml\n")
    first, *_, last = shown("lost.yaml")
    assert "error[" in first and "more, which `tablerules validate` lists" in last


def test_a_warning_is_printed_at_the_start(own):
    own.file.write_text(changed("variables:", "variables:\n  spare: {start: 0}"))
    restart(own)
    own.host.until(lambda page: '"spare"' in str(page["rulesets"]))
    printed = own.errors.read_text()
    own.errors.write_text("")
    assert printed.count("warning[") == printed.count('warning[unused]: the variable "spare"') == 1


def test_tables_go_on_without_their_ruleset(own, folder):
    own.file.write_text(GAME)
    _, (ann, _) = own.seated("small.yaml", PEOPLE)
    own.file.unlink()
    restart(own)
    assert Tab(own, ann.key).move().keys() == {"id"}
    ruleset = own.host.until(lambda page: page["rulesets"])["rulesets"][0]
    assert "there is no" in ruleset["diagnostics"][0]
    assert run("serve", "typo.yaml", "--folder", own.folder).err.startswith("typo.yaml")
    own.file.write_text(GAME)
    own.host.until(lambda page: not page["rulesets"][0].get("broken"))

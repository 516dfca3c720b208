"""`--out` writes what would be printed, and loses no file."""

from pathlib import Path

import pytest

from commands import run


@pytest.mark.parametrize(
    "words", [["show", "muecke-mit-tuecke"], ["show", "--diff", "limits-neighbours"], ["schema"]]
)
def test_the_file_holds_what_is_printed_and_replaces_nothing_else(folder, words):
    file = Path("kept.txt")
    for _ in range(2):
        assert run(*words, "--out", file)[:2] == (0, "")
        assert file.read_bytes() == run(*words).out.encode() != b""
    file.write_text("name: My only copy")
    refused = run(*words, "--out", file)
    assert refused.status == 1 and "exists already" in refused.err
    assert file.read_text() == "name: My only copy"
    for place in (folder, "no/such/folder.yaml"):
        assert "cannot write" in run(*words, "--out", place).err
    assert [*folder.iterdir()] == [folder / file]


def test_a_ruleset_is_not_replaced_by_itself_without_its_comments(folder):
    run("new", "mine")
    before = Path("mine.yaml").read_bytes()
    assert run("show", "mine.yaml", "--out", "mine.yaml").status == 1
    assert Path("mine.yaml").read_bytes() == before


def test_an_earlier_schema_is_replaced(folder):
    Path("schema.json").write_text(run("schema").out.replace('"players"', '"seats"'))
    assert run("schema", "--out", "schema.json").status == 0
    assert Path("schema.json").read_text() == run("schema").out


def test_a_new_ruleset_is_not_written_through_a_link_that_leads_nowhere(folder):
    (folder / "mine.yaml").symlink_to("elsewhere.yaml")
    assert "exists already" in run("new", "mine").err
    assert not (folder / "elsewhere.yaml").exists()

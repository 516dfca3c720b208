"""Files are read however an editor saved them, and only from where that is allowed."""

import os

import pytest

from source.helpers import findings, game, only_finding, write
from tablerules.diagnostics import limits
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_ruleset

TEXT = game("name: Mücke für 5 €\ntext: |\n  one\n  two")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ENCODINGS),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("ü", "u\u0308"),
        "---\n" + TEXT,
    ],
)
def test_a_saved_form_gives_the_clean_text(tmp_path, content):
    tree = to_data(read_ruleset(write(tmp_path, "game.yml", content)).tree)
    assert (tree["name"], tree["text"]) == ("Mücke für 5 €", "one\ntwo\n")


def test_a_ruleset_that_is_not_unicode_says_how_it_was_read(tmp_path):
    found = only_finding(write(tmp_path, "game.yaml", TEXT.encode("cp1252")))
    assert (found.code, found.span.text) == ("assumed", "Mücke")
    assert "Windows-1252" in found.message


@pytest.mark.parametrize("rest", [b"\xfc", b"\xfcber B\xe4r und L\xf6we"])
def test_mixed_encodings_are_not_guessed_at(tmp_path, rest):
    found = only_finding(write(tmp_path, "game.yaml", "name: ü\n".encode() + b"text: " + rest))
    assert (found.code, found.line, found.column) == ("bad-encoding", 2, 7)


@pytest.mark.parametrize("content", [b"{\\rtf1 name", b"name: a\0b", b"\xff\xfen\0a"])
def test_what_is_not_text_is_refused(tmp_path, content):
    assert only_finding(write(tmp_path, "game.yaml", content)).code == "bad-encoding"


def test_the_size_of_a_file_is_bounded(tmp_path):
    text = game("").encode().ljust(limits.FILE_BYTES + 1, b"#")
    assert findings(write(tmp_path, "game.yaml", text[:-1])) == []
    assert only_finding(write(tmp_path, "game.yaml", text)).code == "input-too-large"


def test_a_missing_file_gets_a_suggestion(tmp_path):
    path = write(tmp_path, "my-game.yaml", game(""))
    assert only_finding(tmp_path / "my-game").hints == (f'did you mean "{path}"?',)


@pytest.mark.parametrize("name", [".", "a\\0b", "x" * 5000], ids=["folder", "zero", "long"])
def test_a_name_that_is_no_file_is_refused(tmp_path, name):
    assert only_finding(write(tmp_path, "a.yaml", f'extends: "{name}"')).code == "unreadable-file"


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    assert "ordinary file" in only_finding(tmp_path / "pipe.yaml").message


@pytest.mark.parametrize(
    "text", ["extends: %s", game("examples: %s"), game("cards: {card: {from: %s}}")]
)
@pytest.mark.parametrize("name", ["../outside.yaml", "../missing.yaml", "link.yaml", "absolute"])
def test_nothing_outside_is_read(tmp_path, monkeypatch, text, name):
    outside = write(tmp_path, "outside.yaml", game(""))
    path = write(tmp_path, "own/game.yaml", text % (outside if name == "absolute" else name))
    (path.parent / "link.yaml").symlink_to(outside)
    monkeypatch.chdir(path.parent)
    assert only_finding(path).code == "forbidden-file"


def test_a_loop_of_links_hides_no_way_out(tmp_path):
    outside = write(tmp_path, "outside.yaml", game(""))
    path = write(tmp_path, "own/game.yaml", "extends: loop/../link.yaml")
    (path.parent / "link.yaml").symlink_to(outside)
    (path.parent / "loop").symlink_to("loop")
    assert only_finding(path).code in ("forbidden-file", "unreadable-file")


def test_the_working_directory_may_be_read(tmp_path, monkeypatch):
    write(tmp_path, "base.yaml", game(""))
    monkeypatch.chdir(tmp_path)
    assert findings(write(tmp_path, "own/game.yaml", "extends: ..\\base.yaml")) == []

"""What differs on Windows, with stand-ins for its console and its drives."""

import ctypes
import ntpath
import os
import runpy
import struct
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from commands import run
from small_game import GAME
from tablerules import load
from tablerules.system import shell
from tablerules.terminal.plain import console, keyboard


@pytest.fixture
def windows_shell(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\games\mücke.yaml", r"C:\games\mücke.yaml"),
        ("my game.yaml", '"my game.yaml"'),
        ("Ann's.yaml", '"Ann\'s.yaml"'),
        ("cats&dogs.yaml", '"cats&dogs.yaml"'),
        ("hard,easy", '"hard,easy"'),
        ("my games\\", '"my games\\\\"'),
        ('name=a "b"', '"name=a ""b"""'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_as_cmd_reads_it(windows_shell, word, typed):
    assert shell.quoted(word) == typed


def test_every_command_to_paste_has_the_quotes_of_windows(windows_shell, folder):
    assert 'tablerules play "my game.yaml"' in run("new", "my game", "--extends", "pig").out
    assert 'tablerules play "my game.yaml"' in Path("my game.yaml").read_text()
    stalled = run("simulate", "my game.yaml", "--max-moves", 1, "--games", 1, "--engine", "python")
    assert 'tablerules play "my game.yaml" --seats "random,random"' in stalled.out
    left = run("play", "my game.yaml", "--seats", "human,random", "--save", "my save.json")
    assert 'tablerules resume "my save.json"' in left.out
    Path("bad game.yaml").write_text(GAME.replace("+= card.value", "+= 1 / (card.value * 0)"))
    checked = run("validate", "bad game.yaml")
    assert 'tablerules validate "bad game.yaml"' in checked.out + checked.err


def test_a_new_ruleset_names_a_file_on_another_drive_by_its_whole_path(folder, monkeypatch):
    Path("base.yaml").write_text(GAME)
    Path("cards.csv").write_text("name,points\n" + "".join(f"C{n},{n}\n" for n in range(20)))
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", lambda *_: ntpath.relpath(r"D:\base", r"C:\games"))
        done = (
            run("new", "mine", "--extends", "base.yaml"),
            run("new", "own", "--from", "cards.csv"),
        )
    assert [one.status for one in done] == [0, 0]
    assert (folder / "base.yaml").as_posix() in Path("mine.yaml").read_text()
    assert load("mine.yaml").name == "mine"


def test_the_old_console_is_cleared_without_escape_codes(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32", stdout=sys.stdout))
    monkeypatch.setattr(os, "system", commands.append)
    console.clear()
    assert commands == ["cls"] and capsys.readouterr().out == ""


def key(character, is_down=True, kind=1):
    """An INPUT_RECORD: a kind, and a KEY_EVENT_RECORD with a count, two codes and flags."""
    return struct.pack("<HHiHHHHI", kind, 0, is_down, 1, 0x26, 0xE0, ord(character), 0x100)


def test_a_letter_is_told_from_an_arrow_key(monkeypatch):
    waiting = [key("x")]

    def read(handle, record, most, count):
        record.raw = waiting.pop(0)
        return 1

    kernel = SimpleNamespace(
        FlushConsoleInputBuffer=lambda _: waiting.clear() or 1,
        WaitForSingleObject=lambda *_: 0 if waiting else 258,
        ReadConsoleInputW=read,
    )
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda _: 7))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(fileno=lambda: 0))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        watch = runpy.run_path(keyboard.__file__)["Stopwatch"]()
    waiting += [key("\0"), key("m", kind=2), key("à"), key("à", is_down=False), key("H")]
    assert [watch.keys(10) for _ in range(3)] == ["à", "H", ""]

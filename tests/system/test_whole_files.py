"""A file is written whole or not at all, also on systems that do not behave as Linux does."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tablerules.system import whole_files
from tablerules.system.whole_files import write_whole


@pytest.fixture
def file(tmp_path):
    write_whole(tmp_path / "file", "first")
    return tmp_path / "file"


def test_a_link_stays_a_link_and_a_file_keeps_its_permissions(file):
    file.chmod(0o600)
    (link := file.with_name("link")).symlink_to(file)
    write_whole(link, "second")
    assert link.is_symlink() and (file.read_text(), file.stat().st_mode & 0o777) == (
        "second",
        0o600,
    )


def test_the_part_of_a_private_file_is_private_too(file):
    file.chmod(0o600)
    modes = []
    write_whole(file, "second", lambda: modes.extend(map(os.stat, file.parent.glob("*.part"))))
    assert [one.st_mode & 0o777 for one in modes] == [0o600]


def test_a_circle_of_links_is_not_replaced(tmp_path):
    (link := tmp_path / "link").symlink_to(link)
    with pytest.raises(OSError) as refusal:
        write_whole(link, "text")
    assert refusal.value.errno == errno.ELOOP and link.is_symlink()


def test_a_pipe_without_a_name_is_refused_for_what_it_is():
    """Standard output is one, where `/dev/stdout` leads to another program."""
    reading, writing = os.pipe()
    with open(reading), open(writing, "w"), pytest.raises(OSError, match="not a file"):
        write_whole(Path(f"/dev/fd/{writing}"), "text")


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="not a file"):
        write_whole(pipe, "text")
    assert pipe.is_fifo()


def test_a_check_that_objects_leaves_the_file_and_no_other(file):
    with pytest.raises(ZeroDivisionError):
        write_whole(file, "second", check=lambda: 1 / 0)
    assert [path.read_text() for path in file.parent.iterdir()] == ["first"]


def test_a_file_that_a_scanner_has_open_is_waited_for(file, monkeypatch):
    replace, waited, busy = os.replace, [], 0.3

    def refusing(draft, target):
        if sum(waited) < busy:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(whole_files.time, "sleep", waited.append)
    write_whole(file, "second")
    busy = 60
    with pytest.raises(PermissionError):
        write_whole(file, "third")
    assert [path.read_text() for path in file.parent.iterdir()] == ["second"]


@pytest.mark.parametrize("is_supported", [True, False])
def test_on_macos_the_drive_is_told_to_empty_its_cache(file, monkeypatch, is_supported):
    calls = []

    def fcntl(_, command):
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        patch.setattr(os, "fsync", lambda _: calls.append("plain"))
        write_whole(file, "second")
    assert calls == ["full" if is_supported else "plain"] * 2  # the file, and then its folder

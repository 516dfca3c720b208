"""A file is known by its contents, and is written on systems that do not behave as Linux does."""

import errno
import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from tablerules.records.storage import SaveFile
from tablerules.system import whole_files


@pytest.fixture
def ours(tmp_path):
    file = SaveFile(tmp_path / "game.json")
    file.write("first")
    return file


def test_a_file_that_is_touched_or_put_back_from_a_copy_is_still_ours(ours):
    os.utime(ours.path, (1, 1))
    ours.write("second")
    os.replace(shutil.copy(ours.path, ours.path.with_name("copy")), ours.path)
    ours.write("third")
    assert ours.path.read_text() == "third"
    os.utime(ours.path, (1, 1))
    ours.remove()
    assert not ours.path.exists()


def test_other_contents_of_the_same_size_and_time_are_kept(ours):
    before = ours.path.stat()
    ours.path.write_text("other")
    os.utime(ours.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(OSError, match="Something else has written"):
        ours.write("second")
    ours.remove()
    assert ours.path.read_text() == "other"


def test_a_file_that_a_scanner_has_open_is_waited_for(ours, monkeypatch):
    replace, waited, busy = os.replace, [], 0.3

    def refusing(draft, target):
        if sum(waited) < busy:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(whole_files.time, "sleep", waited.append)
    ours.write("second")
    busy = 60
    with pytest.raises(PermissionError):
        ours.write("third")
    assert [path.read_text() for path in ours.path.parent.iterdir()] == ["second"]


@pytest.mark.parametrize("is_supported", [True, False])
def test_on_macos_the_drive_is_told_to_empty_its_cache(ours, monkeypatch, is_supported):
    calls = []

    def fcntl(_, command):
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        patch.setattr(os, "fsync", lambda _: calls.append("plain"))
        ours.write("second")
    assert calls == ["full" if is_supported else "plain"] * 2  # the file, and then its folder

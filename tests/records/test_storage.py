"""A saved game's file is known by its contents."""

import os
import shutil

import pytest

from tablerules.records.storage import SaveFile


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

"""The cache gives back what was kept, or nothing. It never fails and never runs what it holds."""

import os
from functools import partial

import diskcache
import pytest

from tablerules.language.syntax import parser
from tablerules.system import cache

LARGE = os.urandom(100_000)  # The library keeps this in a file of its own.


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_a_damaged_value_is_a_miss_until_it_is_kept_again():
    for damage in (lambda _: b"", lambda x: x[:1000], lambda x: x[:-1] + bytes([x[-1] ^ 1])):
        cache.keep("key", LARGE)
        assert cache.fetch("key") == LARGE
        [file] = cache.folder().rglob("*.val")
        file.write_bytes(damage(file.read_bytes()))
        assert cache.fetch("key") is None


def test_one_entry_cannot_stand_in_for_another():
    cache.keep("one", b"value")
    with diskcache.Cache(cache.folder()) as raw:
        raw["other"] = raw["one"]
    assert (cache.fetch("one"), cache.fetch("other")) == (b"value", None)


def test_a_damaged_database_is_begun_anew():
    cache.keep("key", b"old")
    (cache.folder() / "cache.db").write_bytes(b"no database" * 1000)
    assert cache.fetch("key") is None
    cache.keep("key", b"new")
    assert cache.fetch("key") == b"new"


def test_a_folder_that_cannot_be_written_is_a_miss():
    """A file in its place stops the superuser too, whom no permission does."""
    cache.folder().parent.write_text("no folder")
    cache.keep("key", b"value")
    assert cache.fetch("key") is None and cache.folder().parent.read_text() == "no folder"


def test_nothing_is_unpickled(tmp_path):
    class Pickled:
        def __reduce__(self):
            return partial(os.mkdir, tmp_path / "ran"), ()

    with diskcache.Cache(cache.folder()) as raw:
        raw["key"] = Pickled()
    assert cache.fetch("key") is None and not (tmp_path / "ran").exists()


def test_the_longest_unused_make_room(monkeypatch):
    monkeypatch.setattr(cache, "CACHE_BYTES", 48 * len(LARGE) // 10)
    for key in "abcd":
        cache.keep(key, LARGE)
    cache.fetch("a")
    cache.keep("e", LARGE)
    assert [key for key in "abcde" if cache.fetch(key)] == ["a", "d", "e"]


def test_the_parser_is_built_once(monkeypatch):
    fresh, builds = parser.build_parser(), []
    monkeypatch.setattr(parser, "build_parser", lambda: builds.append(1) or fresh)
    start_up, text = parser.expression_parser.__wrapped__, "count(c in hand where c.worth > 2)"
    assert start_up() is fresh
    assert start_up().parse(text, start="expression") == fresh.parse(text, start="expression")
    assert len(builds) == 1

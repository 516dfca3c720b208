"""Figures stand on one page, which the benchmarks write."""

import re

import pytest

from benchmarks import page as figures
from docs.pages import DOCS, page


def test_the_page_is_as_the_benchmarks_write_it():
    tables = figures.stored_tables()
    assert list(tables) == figures.SECTIONS
    assert figures.page_with(tables) == page("figures")


def test_a_run_replaces_only_its_own_section(tmp_path, monkeypatch):
    before = figures.stored_tables()
    (copy := tmp_path / "figures.md").write_text(page("figures"), encoding="utf-8")
    monkeypatch.setattr(figures, "PAGE", copy)
    table = figures.table("samples", [figures.Row("A measure", "3 ms")], seconds=1)
    figures.store("samples", table)
    assert figures.stored_tables() == before | {"samples": table}


@pytest.mark.parametrize("path", sorted(DOCS.glob("*.md")), ids=lambda path: path.name)
def test_no_page_speaks_of_an_older_release_or_of_a_target(path):
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"(?i)release \d|\| target \||\*\*missed|which misses", text)

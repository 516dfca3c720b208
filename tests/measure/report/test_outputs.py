import csv
import os
import resource
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tablerules.cli.measuring import CSV
from tablerules.measure.report.spreadsheet import as_text
from tablerules.system import UserFacingError
from tablerules.system.outputs import open_outputs

NAME = r"=1+1;@A1 <script>alert(1)</script> [red]$5 & $x^{[/] :smile: \x1b[2J Mücke"
LABEL = "</svg><img src=x> $1 $2_^{ gold"
FOR_EVER = "simulate market.yaml --games 1000000000"


class Page(HTMLParser):
    def __init__(self, name):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], set()
        self.feed(Path(name).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.add((self.lasttag, data))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("simulate markup.yaml", {("h1", NAME), ("td", LABEL), ("text", LABEL)}),
        ("compare markup.yaml --set-b sales=3", {("h1", NAME), ("text", "Seat 2")}),
        ("simulate markup.yaml --sweep sales=1..2", {("h1", f"{NAME}, along sales")}),
    ],
)
def test_a_page_has_charts_loads_nothing_and_shows_names_as_text(run, command, shown):
    ran = run(f"{command} --games 100 --report report.html")
    assert (ran.status, ran.err) == (0, "")
    assert NAME in ran.out
    page = Page("report.html")
    assert shown <= page.texts
    assert page.tags.count("svg") >= 3
    assert not {"script", "img", "link"} & set(page.tags)
    links = [value for key, value in page.attributes if key.endswith(("href", "src"))]
    ids = [f"#{value}" for key, value in page.attributes if key == "id"]
    assert set(links) <= set(ids) and len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, text) for text in ("Mücke", "a=-1", "")),
        *((text, f"'{text}") for text in ("=A1", "+1", "-1", "@x", " =A1", "007", "1/2")),
        ("a;=A1", "a;'=A1"),
        ("a\n=A1", r"a\n=A1"),
    ],
)
def test_text_stays_text_in_a_spreadsheet(text, cell):
    assert as_text(text) == cell


def test_a_list_of_games_says_whose_each_is(run):
    def last_cells(command):
        run(f"{command} --games 2 --csv games.csv")
        with open("games.csv", encoding="utf-8-sig", newline="") as file:
            return [row[-3:] for row in csv.reader(file, strict=True)]

    safe = "'" + NAME.replace(";", ";'")
    assert last_cells("compare market.yaml markup.yaml --set-b sales=1") == [
        ["ruleset", "settings", "side"],
        *[["Market", "", "A"], [safe, "sales=1", "B"]] * 2,
    ]
    assert last_cells("simulate market.yaml --sweep head_start=-1..0") == [
        ["ruleset", "settings", "value"],
        *[["Market", "head_start=-1", "-1"], ["Market", "head_start=0", "0"]] * 2,
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--csv market.yaml", "left alone"),
        ("--csv goods.csv", "left alone"),
        ("--csv link.csv", "left alone"),
        ("--report trouble.yaml", "left alone"),
        ("--csv games.csv --report nowhere/report.html", "No such file"),
        ("--csv .", "Is a directory"),
        ("--csv both --report ./both", "two different files"),
    ],
)
def test_a_file_that_may_not_be_written_is_refused_before_the_run(run, folder, arguments, words):
    os.symlink("goods.csv", "link.csv")
    before = contents(folder)
    ran = run(f"{FOR_EVER} {arguments}")
    assert ran.status == 1 and words in ran.err
    assert contents(folder) == before


def test_an_earlier_result_is_replaced_only_by_a_whole_one(run, folder):
    run("simulate market.yaml --games 5 --csv games.csv")
    before = contents(folder)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, limits[1]))  # as if the disk were full
    try:
        ran = run(f"{FOR_EVER} --csv games.csv")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ran.status == 1 and 'cannot write "games.csv"' in ran.err
    assert "The run stopped early" in ran.out
    assert contents(folder) == before
    run("simulate market.yaml --games 7 --csv games.csv")
    assert contents(folder).keys() == before.keys()
    assert len(Path("games.csv").read_bytes().splitlines()) == 8


def test_a_file_that_appears_during_the_run_and_the_result_both_survive(folder):
    path = Path("games.csv")
    with pytest.raises(UserFacingError, match="result is in"), open_outputs({CSV: path}) as files:
        files[CSV].write("result")
        path.write_text("cards")
        files[CSV].keep()
    [draft] = folder.glob("*.part")
    assert (path.read_text(), draft.read_text("utf-8-sig")) == ("cards", "result")

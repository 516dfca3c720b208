"""`new --from` gives the right cards, in a game that validates and plays."""

import random
from pathlib import Path

import pytest

from commands import run
from playing import play_out
from source.helpers import write
from source.sheets.decks import cards_of, deck
from tablerules import load

pytestmark = pytest.mark.usefixtures("folder")

BOOKS = Path(__file__).parents[1] / "source" / "sheets"


def new(sheet):
    write(Path(), "cards.csv", sheet)
    ran = run("new", "mine", "--from", "cards.csv")
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


@pytest.mark.parametrize(
    ("sheet", "cards", "says"),
    [
        ("Name,qty\nOtter,3\nVole,", [(3, "Otter"), (1, "Vole")], 'copies is in "qty"'),
        ("Duplication,Title,Image\n,A,a.png\n10,B,b.png", [(1, "A"), (10, "B")], 'out: "Image"'),
        ("#,Name\n1,Otter\n2,Vole", [(1, "Otter"), (1, "Vole")], "each row is one card"),
        ("#\tName\n4\tOtter\n2\tVole", [(4, "Otter"), (2, "Vole")], 'copies is in "#"'),
        ("Colour,Number\nred,7\nred,3", [(1, 0, 7), (1, 0, 3)], 'If "Number" does'),
        ("Name,Qty\nOtter,-\nVole,2x", [(2, "Vole", 2)], '"-" as 0'),
        (
            "Otter\nVole, the Small\nMink",
            [(1, "Otter"), (1, "Vole, the Small"), (1, "Mink")],
            "no h",
        ),
        ("Otter;1,5\nVole;2;x", [(1, "Otter", 15, False), (1, "Vole", 20, True)], "times 10"),
        (
            "sep=;\nMy game;v2;\n\nWho;Pts;Count\nOtter;-;2\nVole;3;1",
            [(2, "Otter", 0), (1, "Vole", 3)],
            "row 4",
        ),
        ("Name,Qty\nRiver,\nOtter,2\nVole,3\nTotal,5", [(2, "Otter"), (3, "Vole")], '"River"'),
        (
            "Name,VP\nOtter,2\nJoker,\nVole,3",
            [(1, "Otter", 2), (1, "Joker", 0), (1, "Vole", 3)],
            '"Joker"',
        ),
        (
            "Name,A,B\ntext,int,int\nOtter,1,2\nVole,3,4",
            [(1, "Otter", 1, 2), (1, "Vole", 3, 4)],
            "Row 2",
        ),
        ("Name,Cost\nOtter,2G\nVole,3", [(1, "Otter", "2G"), (1, "Vole", "3")], 'holds "2G"'),
        ('Name,Gold\nOtter,"1,200"\nVole,3', [(1, "Otter", 1200), (1, "Vole", 3)], "thousands"),
        ("ID,Name\n7,Otter\n7,Vole", [(1, 7, "Otter"), (1, 7, "Vole")], 'name is in "Name"'),
        ("Basics,Scoring\nName,VP\nOtter,1", [(1, "Otter", 1)], '"Basics", is no card'),
        ("Name,A,B\n,$,-\nx,1,2\ny,3,4", [(1, "x", 1, 2), (1, "y", 3, 4)], "Row 2"),
        ("a,a,A\n1,2,3", [(1, 1, 2, 3)], "No column holds names"),
        ("Name,Deck,Land,2P,Not\nOtter,a,1,2,3", [(1, "Otter", 0, 1, 2, 3)], "Read 1 card"),
        ('VP,Name\n1,"Oak\n2,Fox 12"', [(1, 1, '"Oak'), (1, 2, 'Fox 12"')], "not closed"),
        ("Name,VP\nŁoś,1".encode("cp1250"), [(1, "Łoś", 1)], "Windows-1250"),
        (
            "Name,Type\na,red.\nb,red\nc,ｒｅｄ",
            [(1, "a", 0), (1, "b", 0), (1, "c", 0)],
            '"red." as',
        ),
        ("Suit,Rank,VP\n,-,-\nred,1,5\nred,2,3", [(1, 0, 1, 5), (1, 0, 2, 3)], "Row 2"),
        ("名前,枚数\n猫,2\n犬,3", [(2, "猫"), (3, "犬")], "Read 5 cards"),
    ],
)
def test_a_list_gives_its_cards_and_says_what_was_assumed(sheet, cards, says):
    assert says in new(sheet)
    assert deck("mine.yaml") == cards
    assert play_out(load("mine.yaml").start(seed=0), 0).winners


def test_the_game_validates_and_a_new_row_is_a_new_card():
    sheet = "Name,Type,Points,Text,Qty\nOtter,Red,1,Swim to the far bank.,9\nVole,blue,2,Dig.,9\n"
    assert '"Type" is one of Red or blue' in new(sheet)
    write(Path(), "cards.csv", sheet + "Mink,red,3,Hide.,2")
    checked = run("validate", "mine.yaml", "--playouts", 1).out
    assert ": ok (" in checked
    assert "read 20 cards (3 different)" in checked
    assert run("test", "mine.yaml").status == 0
    assert "Otter: Swim to the far bank." in run("rules", "mine.yaml").out


@pytest.mark.parametrize("book", ["river.xlsx", "river.ods"])
def test_a_workbook_from_elsewhere_is_copied_and_its_path_is_not_written(book):
    ran = run("new", "mine", "--from", BOOKS / book)
    assert 'on the sheet "River"' in ran.out
    assert Path(book).with_stem("mine").read_bytes() == (BOOKS / book).read_bytes()
    assert BOOKS.name not in Path("mine.yaml").read_text(encoding="utf-8")
    assert [card[:2] for card in deck("mine.yaml")] == [(3, "Otter"), (2, "Mücke"), (1, "Vole")]
    assert run("new", "old", "--from", BOOKS / book, "--sheet", "Old").out.startswith("Read 1 card")


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("", "empty"),
        ("Name,Qty\n", "no cards"),
        ("Name,Qty\nOtter,2\nVole,some\nMink,1", "cards.csv:3:6: error[bad-value]"),
        ("Name,Qty\nOtter,5000", "at most 2,000 cards"),
        ("Name,VP\nOtter,1\nVole,2\nBig, bad,3", "no heading"),
    ],
)
def test_a_list_that_cannot_be_read_gets_its_cause_and_no_file(sheet, says):
    write(Path(), "cards.csv", sheet)
    ran = run("new", "mine", "--from", "cards.csv")
    assert (ran.status, says in ran.err) == (1, True), ran.err
    assert [path.name for path in Path().iterdir()] == ["cards.csv"]


ROUNDS = 40
HEADINGS = [
    *("Type", "Type 2", "Card", "Cards", "Text", "Number", "ID", "Copies?", "me", "none", "Market"),
    *("1", "+", "a: b", "$x", "Suit", "suit", "Größe", "List", "Rule", "top", "Count of gold", ""),
]
CELLS = [
    *("", "", "1", "2", "0.5", "-", "none", "x", "no", "deck", "card", "a: b", "[a]", "{b}", "$c"),
    *("1..3", "1,200", "#", "é", "add one", "remove", "it's", "A B", "a_b", "7%", "😀", "1e9"),
]


def test_any_list_of_named_cards_gives_a_sound_game():
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        headings = chance.sample(HEADINGS, 4)
        pools = [chance.sample(CELLS, chance.randint(1, 3)) for _ in headings]
        rows = [[f"Beast {n}", str(n), *map(chance.choice, pools)] for n in range(6)]
        sheet = "\n".join(";".join(row) for row in [["Name", "Cost", *headings], *rows])
        write(Path(), "cards.csv", sheet)
        ran = run("new", f"game{seed}", "--from", "cards.csv")
        if ran.status:
            assert "cards.csv:" in ran.err and "Copies?" in headings, f"{sheet}\n{ran.err}"
            continue
        loaded = load(f"game{seed}.yaml")
        assert loaded.warnings == [], f"{sheet}\n{ran.out}"
        assert len(cards_of(loaded)) == 6 or {"Copies?", "Number"} & {*headings}, sheet
    assert len(list(Path().glob("*.yaml"))) > ROUNDS * 0.8

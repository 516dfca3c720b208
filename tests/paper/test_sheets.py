import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent

import pytest
from PIL import Image

from commands import run
from paper.readback import MM, cut_boxes, game, numbered, printed, size_of, words_in

pytestmark = pytest.mark.usefixtures("folder")
MARK = re.compile(r"\b[0-9a-f]{8}\b")


@pytest.mark.parametrize(
    ("flags", "size", "paper"),
    [
        ([], (63, 88), (210, 297)),
        (["--paper", "letter", "--size", "mini", "--save-ink"], (41, 63), (215.9, 279.4)),
        (["--size", "2.5x3.5in", "--bleed", 3], (63.5, 88.9), (210, 297)),
    ],
)
def test_every_copy_is_there_at_true_size_with_its_words(folder, flags, size, paper):
    _, pages = printed(game(folder, numbered(4), copies=3), "--no-backs", *flags)
    cards = [(page, box) for page in pages for box in cut_boxes(page)]
    assert (pages[0].width * MM, pages[0].height * MM) == pytest.approx(paper, abs=0.1)
    assert [size_of(box) for _, box in cards] == [pytest.approx(size, abs=0.2)] * 12
    for place, (page, box) in enumerate(cards):
        words = words_in(page, box)
        assert f"Front{place // 3}" in words and f"Rule number {place // 3} of this deck." in words
        assert MARK.search(words)


@pytest.mark.parametrize("right", [0, 1.5])
def test_each_back_lies_behind_its_own_front(folder, right):
    _, pages = printed(game(folder, numbered(11)), "--offset", f"{right},-1", "--bleed", 1)
    assert len(pages) == 4
    seen = 0
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        backs = {word["text"]: word for word in back.extract_words()}
        for box in cut_boxes(front):
            word = backs[f"Back{re.search(r'Front([0-9]+)', words_in(front, box))[1]}"]
            middle = (word["x0"] + word["x1"]) / 2 - right / MM
            assert (back.width - middle - (box[0] + box[2]) / 2) * MM == pytest.approx(0, abs=0.2)
            assert box[1] < word["top"] < box[3]
            seen += 1
    assert seen == 11


def test_every_corner_has_a_mark_that_outlasts_the_first_cut(folder):
    _, [page] = printed(game(folder, numbered(9)), "--no-backs")
    for left, top, right, bottom in cut_boxes(page):
        for x, y in ((left, top), (right, top), (left, bottom), (right, bottom)):
            crossing = [
                line
                for line in page.lines
                if line["x0"] - 0.1 < x < line["x1"] + 0.1
                and line["top"] - 0.1 < y < line["bottom"] + 0.1
            ]
            assert len(crossing) == 2


@pytest.mark.parametrize("sides", [("top", "bottom"), ("left", "right")])
def test_a_half_keeps_to_its_side_of_the_card(folder, sides):
    faces = ", ".join(f"{side}: {{word: \"'{side}'\"}}" for side in reversed(sides))
    (folder / "game.yaml").write_text(
        "format: 1\nname: N\nplayers: 2\nplay: []\nscoring: {none: 0}\n"
        f"cards: {{card: {{faces: {{{faces}}}, rule: The $word half has words of its own.}}}}"
    )
    _, [page] = printed("game.yaml")
    [(left, top, right, bottom)] = cut_boxes(page)
    across, down = (left + right) / 2, (top + bottom) / 2
    halves = {
        "top": (left, top, right, down),
        "bottom": (left, down, right, bottom),
        "left": (left, top, across, bottom),
        "right": (across, top, right, bottom),
    }
    for side in sides:
        assert f"The {side} half has words of its own." in words_in(page, halves[side])


@pytest.mark.parametrize(
    ("name", "summary", "words"),
    [
        ("dice", "30 die faces", "each is 16 × 16 mm"),
        ("routes", "1 board", "Eider"),
        ("tic-tac-toe", "tokens and 1 board", "7 8 9"),
    ],
)
def test_dice_tokens_and_boards_are_printed_too(name, summary, words):
    done, pages = printed(name)
    assert summary in done.out and done.err == ""
    assert any(words in page.extract_text() for page in pages)


@pytest.mark.parametrize("old", ["old.yaml", "old.pdf"])
def test_since_prints_what_is_new_and_names_what_must_go(folder, old):
    rows = numbered(4)
    run("print", game(folder, rows, name="old.yaml"), "--out", "old.pdf")
    rows[1][1] = 9
    done, pages = printed(game(folder, [*rows[:3], numbered(5)[4]]), "--since", old, "--no-backs")
    out, new = done.out.partition("New or changed:")[::2]
    assert re.findall(r"1 × (\w+)", out) == ["Front1", "Front3"]
    assert re.findall(r"1 × (\w+)", new) == ["Front1", "Front4"]
    assert MARK.findall(pages[0].extract_text()) == MARK.findall(new)
    assert not set(MARK.findall(out)) & set(MARK.findall(new))
    again = run("print", "game.yaml", "--since", "out.pdf", "--out", "none.pdf")
    assert "nothing to print" in again.out and not Path("none.pdf").exists()


def test_marks_are_those_that_printed_boxes_bear():
    text = """
        format: 1
        name: Marks
        players: 2
        icons: {coin: circle}
        cards:
          card:
            fields: {name: text, cost: number}
            list: [{name: Mill, cost: 2}]
            label: $name
            look: {corners: {coin: $cost}, text: "Gain [coin]."}
        zones:
          field: {holds: card, seen_by: everyone, board: {shape: squares, rows: 2}}
        play: []
        scoring: {nothing: 0}
    """
    Path("game.yaml").write_text(dedent(text))
    done, _ = printed("game.yaml", "--since", "pig")
    assert "1 × Mill [4508d8c5]\n  1 × field [c642bd9d]" in done.out


def test_since_counts_copies(folder):
    game(folder, numbered(1), copies=2, name="old.yaml")
    done, [page, _] = printed(game(folder, numbered(1), copies=5), "--since", "old.yaml")
    assert len(cut_boxes(page)) == 3 and "Take out" not in done.out


def test_nothing_is_cut_off_or_left_blank_in_silence(folder):
    rows = [
        ["Long", 1, "word " * 150, "b"],
        ["Endless", 1, "word " * 900, "b"],
        ["Kanji", 1, "漢", "b"],
    ]
    done, [page] = printed(game(folder, rows), "--no-backs")
    assert words_in(page, cut_boxes(page)[0]).count("word") == 150
    assert done.err.splitlines() == [
        "warning: Endless: its words do not fit, even in the smallest type",
        'warning: Kanji: no font has "漢". Name one that does with --font FILE.ttf',
    ]


def test_an_author_can_name_a_font(folder):
    fonts = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"
    shutil.copy(fonts / "STIXGeneral.ttf", "own.ttf")
    name = game(folder, [["Rare", 1, "the letter Ⓐ", "b"]])
    assert "no font has" in printed(name)[0].err
    done, pages = printed(name, "--font", "own.ttf")
    assert done.err == "" and "Ⓐ" in pages[0].extract_text()
    assert "no TrueType font" in run("print", name, "--out", "x.pdf", "--font", name).err


def test_an_authors_words_stay_words(folder):
    words = "<b>bold</b> &amp; (a) \\ <img src=x>"
    (folder / "game.yaml").write_text(
        f"format: 1\nname: <i>N</i>\nplayers: 2\ncards:\n  card:\n    rule: {words}\nplay: []\n"
        "scoring: {none: 0}"
    )
    _, [page] = printed("game.yaml")
    assert words in words_in(page, cut_boxes(page)[0])


def test_a_picture_is_stored_once_and_brings_no_other_file(folder):
    Image.effect_noise((300, 300), 90).convert("RGB").save("art.png")
    _, pages = printed(game(folder, numbered(30), look=", picture: art.png"), "--no-backs")
    assert sum(len(page.images) for page in pages) == 30
    assert Path("out.pdf").read_bytes().count(b"/Subtype /Image") == 1
    Path("art.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4" fill="red"/>'
        f'<image href="{folder / "art.png"}" width="9" height="9"/></svg>'
    )
    done, [page] = printed(game(folder, numbered(1), look=", picture: art.svg"), "--no-backs")
    assert done.err == "" and not page.images
    assert (1, 0, 0) in [tuple(curve["non_stroking_color"]) for curve in page.curves]


def test_a_missing_picture_is_named_and_the_card_is_printed(folder):
    done, [page] = printed(game(folder, numbered(1), look=", picture: gone.png"), "--no-backs")
    assert '"gone.png" is missing' in done.err and "Front0" in page.extract_text()


def test_numbers_that_a_derived_look_leaves_out_are_on_the_card(folder):
    (folder / "game.yaml").write_text(
        "format: 1\nname: N\nplayers: 2\nplay: []\nscoring: {none: 0}\ncards:\n  card:\n"
        "    one_per: {a: 11..11, b: 22..22, c: 33..33, d: 44..44}\n    label: Thing"
    )
    _, [page] = printed("game.yaml")
    assert {"11", "22", "33", "44"} <= set(words_in(page, cut_boxes(page)[0]).split())


def test_only_our_own_files_are_replaced(folder):
    name = game(folder, numbered(1))
    Path("mine.pdf").write_bytes(b"%PDF-1.4 my own")
    done = run("print", name, "--out", "mine.pdf")
    assert done.status == 1 and "left alone" in done.err
    assert Path("mine.pdf").read_bytes() == b"%PDF-1.4 my own"
    assert [run("print", name, "--out", "ours.pdf").status for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in folder.iterdir()) == ["game.yaml", "mine.pdf", "ours.pdf"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--size", "huge"], "is no size"),
        (["--size", "2.5x3.5"], 'add "in"'),
        (["--size", "250x250"], "does not fit the paper"),
        (["--offset", "1"], "two lengths"),
        (["--bleed", "nan"], "from 0 to 10"),
        (["--since", "game.pdf"], "cannot read"),
        (["--out", "game.yaml"], "must end in .pdf"),
        (["--out", "nowhere/out.pdf"], "cannot write"),
    ],
)
def test_a_wrong_request_is_explained(folder, flags, words):
    done = run("print", game(folder, numbered(1)), "--out", "out.pdf", *flags)
    assert done.status != 0 and words in done.err and not Path("out.pdf").exists()


def test_a_game_without_pieces_says_so():
    assert "no cards" in run("print", "pig", "--out", "out.pdf").err


def test_images_of_cards_and_decks(folder):
    rows = [["../A", 1, "x", "Same"], ["a?", 2, "y", "Same"]]
    assert run("print", game(folder, rows, copies=36), "--images", "deck").status == 0
    sizes = {path.name: Image.open(path).size for path in Path("deck").iterdir()}
    assert sizes.keys() == {
        *("card-a.png", "card-a_2.png", "card-back.png"),
        *("card-sheet-1-10x7-69-cards.png", "card-sheet-2-3x2-3-cards.png"),
    }
    assert sizes["card-a.png"] == (744, 1039)
    width, height = sizes["card-sheet-1-10x7-69-cards.png"]
    assert max(width, height) <= 4096 and (width % 10, height % 7) == (0, 0)
    Image.new("RGB", (1, 1)).save("deck/card-a.png")
    assert "left alone" in run("print", "game.yaml", "--images", "deck").err
    assert Image.open("deck/card-a.png").size == (1, 1)

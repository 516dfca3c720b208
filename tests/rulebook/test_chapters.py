import re
from html import unescape
from pathlib import Path

import pdfplumber
import pytest

from commands import run
from paper.readback import game, numbered
from playing import BUNDLED
from tablerules.rulebook.phrases import named

pytestmark = pytest.mark.usefixtures("folder")


def book(*arguments, suffix="html"):
    done = run("rules", *arguments, "--out", f"book.{suffix}")
    assert (done.status, done.err) == (0, "")
    if suffix == "html":
        text = unescape(
            re.sub(r"<[^>]*>", " ", Path("book.html").read_text().partition("<main>")[2])
        )
    else:
        with pdfplumber.open("book.pdf") as pdf:
            text = " ".join(page.extract_text() for page in pdf.pages)
    return " ".join(text.split())


@pytest.mark.parametrize("suffix", ["html", "pdf"])
def test_a_rulebook_has_all_that_a_stranger_needs_in_order(suffix):
    text = book("limits", suffix=suffix)
    headings = "Components|Setup|How to play|On your turn|The end, and scoring|Rulings"
    assert re.search(f"{headings}|Card reference|Player aid".replace("|", ".*"), text)
    assert "show four cards of one colour" in text


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_game_has_one(name):
    assert "Player aid" in book(name)


@pytest.mark.parametrize("suffix", ["html", "pdf"])
def test_the_reference_gives_each_card_its_numbers_and_keeps_its_words(folder, suffix):
    rows = [*numbered(2), ["<b>Odd</b>", 77, "<script>&amp;</script>", "b"]]
    text = book(game(folder, rows, copies=3), suffix=suffix)
    assert "Front1 3 1 Rule number 1 of this deck." in text
    assert "<b>Odd</b> 3 77 <script>&amp;</script>" in text


def test_the_text_sheet_gives_each_cards_numbers(folder):
    sheet = " ".join(
        run("rules", game(folder, [["Gem", 8, "", "b"], ["Ore", 2, "", "b"]])).out.split()
    )
    assert "Gem: cost 8. Ore: cost 2." in sheet
    assert "The cards' numbers" not in run("rules", "tic-tac-toe").out


def test_rules_without_sentences_are_outlined(folder):
    (folder / "game.yaml").write_text(
        """format: 1
name: Bare
players: 2
variables: {coins: {per: player, start: 0}}
play: {turns: clockwise, until: any(p.coins >= 9 for p in players), do: {choose: [earn, rest]}}
actions:
  earn: {with: {n: 1..3}, require: {poor: me.coins < 9}, do: me.coins += n}
  rest: {}
scoring: {wealth: 2 * me.coins}"""
    )
    text = book("game.yaml")
    for line in (
        "Coins. Each player starts with 0.",
        "until for at least one of the players, that player’s coins is at least 9",
        "Do one of: “earn” or “rest”",
        "Pick N from 1 to 3",
        "Only if your coins is less than 9",
        "Add N to your coins",
        "2 × your coins",
    ):
        assert line in text
        assert line.replace("Coins.", "Coins:") in " ".join(run("rules", "game.yaml").out.split())


def test_the_reference_has_the_rule_on_a_cards_back():
    assert "Counts as a tree, but has no species" in book("forest-shuffle")


def test_a_variants_book_can_show_only_what_differs(folder):
    game(folder, numbered(3))
    (folder / "variant.yaml").write_text(
        "extends: game.yaml\nname: Dearer\ncards:\n  card:\n    without: cost == 0\n"
        "    change: {where: cost == 1, set: {cost: 5}}"
    )
    text = book("variant.yaml", "--diff").rpartition("Card reference")[2]
    assert "Front1 1 5" in text and "No longer in the game. Front0." in text
    assert "Front2" not in text and "Player aid" not in text
    assert "is no variant" in run("rules", "game.yaml", "--diff", "--out", "x.html").err


@pytest.mark.parametrize("suffix", ["html", "pdf"])
def test_an_earlier_rulebook_is_replaced(suffix):
    book("pig", suffix=suffix)
    assert book("limits", suffix=suffix).startswith("Limits")


def test_an_authors_own_page_is_left_alone():
    Path("book.html").write_text("<p>mine")
    assert run("rules", "pig", "--out", "book.html").status == 1
    assert Path("book.html").read_text() == "<p>mine"


def test_a_text_without_a_full_stop_does_not_run_into_the_next_sentence():
    assert named("pile", "Old cards", "", "Face up.").text == "Old cards. Face up."

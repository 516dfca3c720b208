"""The rulebook tells of live fields, lifetimes and created cards."""

from commands import run
from docs.pages import recipes


def test_the_recipe_is_told_whole(tmp_path):
    path = tmp_path / "pack.yaml"
    path.write_text(next(text for _, text in recipes() if "name: The pack" in text))
    words = " ".join(run("rules", str(path)).out.split())
    for sentence in (
        "Keep these aside until they are created: Pup ×6.",
        "It lasts until the turn ends.",
        "In the den: attack + this card’s boost +",
        "Put a new Pup in your den",
        "where it is a Pup",
        "Take the pup out of play",
    ):
        assert sentence in words

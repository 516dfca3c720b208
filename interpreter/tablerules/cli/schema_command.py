"""Prints the JSON Schema of rulesets."""

from tablerules.cli.arguments import Out, put_text
from tablerules.source.bundled import DATA


def command(out: Out = None) -> None:
    """Print the JSON Schema of rulesets, for editors and other tools."""
    text = (DATA / "schemas" / "ruleset.schema.json").read_text(encoding="utf-8")
    # An earlier version of it may be replaced, and is known by all up to its title.
    put_text(text, out, opening=text[: text.index("\n", text.index('"title"'))])

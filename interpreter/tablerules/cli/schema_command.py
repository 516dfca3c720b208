"""`tablerules schema`."""

from tablerules.source.bundled import DATA


def command() -> None:
    """Print the JSON Schema of rulesets, for editors and other tools."""
    print((DATA / "schemas" / "ruleset.schema.json").read_text(encoding="utf-8"), end="")

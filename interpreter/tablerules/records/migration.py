"""Brings the contents of an older saved game up to the present version."""

from contextlib import suppress
from typing import Any

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.records.writer import VERSION
from tablerules.source.ruleset_source import VERSION_1_MARK, read_resolved


def migrated(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has the same keys, but some rules meant something else in it.

    Where the ruleset has such a rule, it is marked, and keeps that meaning wherever its text goes.
    """
    if data["version"] == VERSION:
        return data
    marked = data["ruleset"].removesuffix("\n") + "\n" + VERSION_1_MARK
    with suppress(RulesetError):  # Restoring the game reports it.
        compiled = Compiled(read_resolved(marked, "ruleset"), len(data["seats"]), data["options"])
        if not compiled.context.differs_from_version_1:
            return data
    return data | {"ruleset": marked}

"""Why a table cannot go on, for a host who may be one of its players."""

from typing import NamedTuple

from tablerules.diagnostics.diagnostic import RulesetError


class Trouble(NamedTuple):
    summary: str  # tells no secret
    details: str = ""  # may name hidden cards or the seed, so the host must ask for them


def fault_trouble(fault: RulesetError) -> Trouble:
    """A fault's message may hold a secret value. Its place and its kind do not."""
    first = fault.diagnostics[0]
    return Trouble(f"{first.span}: the rules go wrong here ({first.code}).", str(fault))

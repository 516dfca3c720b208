"""A set is one move, which a person picks member by member."""

from collections.abc import Sequence
from dataclasses import replace

from tablerules.match.prompts import Option
from tablerules.match.scenes.scene import Spot


def next_picks(options: Sequence[Option], chosen: Sequence[Spot]) -> list[Option]:
    """What to offer once these members are chosen. An option without a move adds its one spot."""
    found: list[Option] = []
    offered: set[tuple[str, Spot]] = set()
    for option in options:
        if not option.members or not all(member.spots for member in option.members):
            found += [option] * (not chosen)
            continue
        missing = _missing(option.members, chosen)
        if missing == []:
            found.append(option)
        for member in missing or ():
            for spot in member.spots:
                if spot not in chosen and (option.action, spot) not in offered:
                    offered.add((option.action, spot))
                    found.append(replace(member, move="", spots=(spot,)))
    actions = [option.action for option in options]
    return sorted(found, key=lambda option: (actions.index(option.action), bool(option.move)))


def _missing(members: Sequence[Option], chosen: Sequence[Spot]) -> list[Option] | None:
    """None if the set lacks one of the chosen."""
    rest = list(members)
    for spot in chosen:
        member = next((one for one in rest if spot in one.spots), None)
        if member is None:
            return None
        rest.remove(member)
    return rest

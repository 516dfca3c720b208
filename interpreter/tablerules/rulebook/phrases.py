"""Short phrases about a game, which its rulebook shares with commands that name it."""

from tablerules.diagnostics.wording import capital, counted, spoken
from tablerules.documents.document import Item
from tablerules.game.game import Game
from tablerules.game.internals import rules_of
from tablerules.model.rules import Option


def named(name: str, *sentences: str) -> Item:
    """Make an item of an author's name for a rule, and those sentences that are not empty."""
    *earlier, last = [*filter(None, sentences)] or [""]
    stopped = (f"{one}." if one[-1].isalnum() else one for one in earlier)
    return Item(capital(spoken(name)), " ".join([*stopped, last]))


def player_counts(counts: range) -> str:
    most = counted(counts[-1], "player")
    return most if len(counts) == 1 else f"{counts[0]} to {most}"


def card_counts(game: Game) -> list[str]:
    """Say how many cards there are of each kind."""
    rules, counts = rules_of(game), []
    for name, card_type in rules.card_types.items():
        total = len(card_type.tokens)
        different = sum(kind.type is card_type for kind in rules.kinds)
        words = counted(total, "card")
        if name != "card":
            words += f' of the kind "{name}"'
        if different < total:
            words += f" ({different:,} different)"
        counts.append(words)
    return counts


def setting(option: Option) -> str:
    """Write an option as `--set` takes it."""
    return f"{option.name}={written(option.value)}"


def written(value: int | bool | str) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)

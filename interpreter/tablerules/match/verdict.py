"""How a game came out, in a sentence."""

from tablerules.diagnostics.wording import joined
from tablerules.engine.knowledge.views import View
from tablerules.match.seats import Names


def verdict(view: View, names: Names) -> str:
    winners = joined(map(names.title, view.winners))
    if not view.winners:
        return "Nobody wins."
    if len(view.winners) == 1:
        return f"{winners} wins."
    return (
        "All share the win." if len(view.winners) == view.players else f"{winners} share the win."
    )

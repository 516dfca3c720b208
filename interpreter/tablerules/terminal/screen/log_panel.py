"""The log: a paragraph for each move, with what came of it."""

from collections.abc import Sequence
from dataclasses import replace

from tablerules.engine.knowledge.events import Event, cards_that
from tablerules.engine.knowledge.views import CardView
from tablerules.terminal.screen.blocks import PLAIN, Block, above, sentences
from tablerules.terminal.screen.palette import ACCENT, MUTED

_STYLES = {"act": PLAIN, "say": ACCENT, "show": ACCENT, "pick": ACCENT}


def shown_to_all(event: Event) -> bool:
    return event.kind == "show" and event.audience is None


def hidden_again(events: Sequence[Event]) -> list[Event]:
    """Cards that were shown to all have had their moment, and the log keeps only their place.

    What was shown to some seats stays: its viewer may not have been at the keyboard then.
    """
    return [_without_cards(event) if shown_to_all(event) else event for event in events]


def _without_cards(event: Event) -> Event:
    unseen = [replace(one, card=CardView("", hidden=True)) for one in event.cards]
    place = event.text.removesuffix(f"{cards_that(event.cards, 'is', 'are')} shown.")
    text = f"{place}{cards_that(unseen, 'was', 'were')} shown."
    return replace(event, kind="hidden", text=text, cards=[])


def draw_log(events: Sequence[Event], width: int, rows: int | None = None) -> Block:
    """With `rows`, only as many of the latest moves as it takes to fill them."""
    paragraphs: list[Block] = []
    end = len(events)
    for start in reversed(range(end)):
        if start == 0 or events[start].kind == "act":
            paragraphs.append(_paragraph(events[start:end], width, rows))
            end = start
            if rows is not None and sum(one.height for one in paragraphs) >= rows:
                break
    return above(reversed(paragraphs))


def _paragraph(events: Sequence[Event], width: int, rows: int | None) -> Block:
    """In a short log, the cards' comings and goings give way: first those of hidden cards."""
    spare = [n for n, event in enumerate(events) if event.kind in ("move", "shuffle", "uncover")]
    unseen = [n for n in spare if all(one.card.hidden for one in events[n].cards)]
    spare.sort(key=lambda n: n not in unseen)
    dropped: set[int] = set()
    while True:
        parts = [
            ("…" if n in dropped else event.text, _STYLES.get(event.kind, MUTED))
            for n, event in enumerate(events)
            if not {n - 1, n} <= dropped | {-1}
        ]
        block = sentences(parts, width, hanging=2)
        if (
            rows is None
            or not spare
            or block.height <= (max(1, rows // 4) if spare[0] in unseen else rows)
        ):
            return block
        dropped.update(unseen if spare[0] in unseen else spare[: 1 + len(spare) // 8])
        spare = [n for n in spare if n not in dropped]

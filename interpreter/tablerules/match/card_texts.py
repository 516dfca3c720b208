"""What a card says, as one line for each of its panels."""

import re

from tablerules.knowledge.events import capital
from tablerules.model.looks import Corner, Panel, as_text


def _is_said(corner: Corner, text: str) -> bool:
    """As in `costs 2`."""
    name, number = (re.escape(part.casefold()) for part in (corner.name, corner.text))
    return bool(re.search(rf"\b{name}\w? ({number}|none)(?!\w)", text))


def panel_text(panel: Panel) -> str:
    """`Cost 2, bird. Draw 1.` Numbers that the title or the text has already are left out."""
    text = as_text(panel.text)
    said = f"{panel.label} {text}".casefold()
    numbers = [
        f"{one.name} {one.text}"
        for one in panel.corners
        if not _is_said(one, said) and one.text not in panel.title.split()
    ]
    facts = ", ".join(filter(None, [*numbers, as_text(panel.type_line)]))
    return f"{capital(facts)}. {text}".strip() if facts else text

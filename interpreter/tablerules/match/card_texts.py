"""What a card says, as one line for each of its panels."""

from tablerules.engine.knowledge.events import capital
from tablerules.model.looks import Panel, as_text


def panel_text(panel: Panel) -> str:
    """`Cost 2, bird. Draw 1.` Numbers that the label or the text has already are left out."""
    text = as_text(panel.text)
    said = f"{panel.label} {text}".casefold()
    numbers = [
        f"{one.name} {one.text}"
        for one in panel.corners
        if one.name.casefold() not in said and one.text not in panel.label.split()
    ]
    facts = ", ".join(filter(None, [*numbers, as_text(panel.type_line)]))
    return f"{capital(facts)}. {text}".strip() if facts else text

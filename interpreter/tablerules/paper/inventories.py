"""Keeps a box's inventory in its PDF, as an author seldom keeps the ruleset that it came from."""

import json
from pathlib import Path

from tablerules.paper import PaperError
from tablerules.paper.pieces import Inventory

_OPENING = "tablerules box 1 "


def packed(inventory: Inventory) -> str:
    return _OPENING + json.dumps(inventory)


def inventory_in(path: Path) -> Inventory:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            written = document.get_metadata_value("Keywords")
        if not written.startswith(_OPENING):
            raise ValueError
        found = json.loads(written.removeprefix(_OPENING))
        return {str(mark): (str(name), int(count)) for mark, (name, count) in found.items()}
    except OSError as error:
        raise PaperError(f'cannot read "{path}": {error.strerror}') from None
    except (pypdfium2.PdfiumError, ValueError, TypeError, AttributeError, RecursionError):
        raise PaperError(f'"{path}" is no PDF that `tablerules print` has made') from None

"""Lays a document out for a terminal."""

import re
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from tablerules.diagnostics.wording import inert
from tablerules.documents.document import Chart, Command, Document, Histogram, Table

_WIDTH_OF_A_FILE = 10_000  # nothing is wrapped, so that `grep` finds whole lines
_PADDING = re.compile(r" +$", re.MULTILINE)


def print_document(document: Document) -> None:
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_OF_A_FILE)

    def say(lines: Iterable[str], style: str = "", verbatim: bool = False) -> None:
        for line in lines:
            console.print(_text(line, style), soft_wrap=verbatim)

    with console.capture() as capture:
        say([document.title], "bold underline")
        say(document.opening)
        if document.is_ranked:
            say([""])
            listed = RichTable.grid(padding=(0, 1))
            listed.add_column(justify="right")
            listed.add_column(overflow="fold")
            for place, finding in enumerate(document.findings, 1):
                listed.add_row(f"{place}.", _text(finding))
            console.print(listed)
        for section in document.sections:
            blocks = [one for one in section.blocks if not isinstance(one, Chart | Histogram)]
            if blocks:
                say(["", section.title], "bold")
            for block in blocks:
                match block:
                    case str():
                        say([block])
                    case Table():
                        console.print(_table(block))
                    case Command():
                        say([f"  {block.text}"], verbatim=True)
        if not document.is_ranked:
            say(["", "In short"], "bold")
            say(document.findings)
    print(_PADDING.sub("", capture.get()), end="", flush=True)


def _text(words: str, style: str = "") -> Text:
    """Unlike a string, this is never read as markup."""
    return Text(inert(words), style)


def _table(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, title in enumerate(table.header):
        is_words = place < table.words
        drawn.add_column(_text(title), justify="left" if is_words else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_text, row))
    return drawn

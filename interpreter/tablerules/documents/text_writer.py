"""Lays a document out for a terminal, with Rich."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.style import StyleType
from rich.table import Table as RichTable
from rich.text import Text

from tablerules.diagnostics.wording import inert
from tablerules.documents.document import Block, Code, Command, Document, Item, Section, Table

_WIDTH_OF_A_FILE = 10_000  # Nothing is wrapped, so that `grep` finds whole lines.
_INDENT, _NUMBERED = 2, 3
_PADDING = re.compile(r" +$", re.MULTILINE)


def print_document(document: Document, width: int | None = None) -> None:
    """Without a `width`, lines are as wide as the terminal, and whole in a file."""
    console = Console(width=width or (None if sys.stdout.isatty() else _WIDTH_OF_A_FILE))
    print(_rendered(document, console), end="", flush=True)


def as_text(document: Document) -> str:
    """Write each paragraph as one line, without styles."""
    return _rendered(document, Console(width=_WIDTH_OF_A_FILE, color_system=None))


def _rendered(document: Document, console: Console) -> str:
    with console.capture() as capture:
        console.print(laid_out(document), crop=False)
    return _PADDING.sub("", capture.get())


def laid_out(document: Document, heading_style: StyleType = "bold") -> Group:
    parts: list[RenderableType] = [_text(document.title, "bold underline")]
    parts += map(_text, document.opening)
    sections = document.sections
    if document.is_ranked:
        parts.append(Text())
        for place, finding in enumerate(document.findings):
            parts.append(_Indented(_text(f"{place + 1}. {finding}"), 0, _NUMBERED))
            if place in document.examples:
                lead, command = document.examples[place]
                parts.append(_unwrapped(f"{' ' * _NUMBERED}{lead}: {command.text}", "dim"))
    else:
        sections = [*sections, Section("In short", document.findings)]  # The end stays in sight.
    for section in sections:
        if blocks := [part for block in section.blocks for part in _block(block)]:
            parts += [Text(), _text(section.title, heading_style), *blocks]
    return Group(*parts)


def _block(block: Block) -> Iterator[RenderableType]:
    match block:
        case str():
            yield _text(block)
        case Item(name, text, outline):
            if name:
                lead = f"{name}: " if text or outline else name
                yield _Indented(Text.assemble(_text(lead, "bold"), _text(text)), 1)
            elif text:
                yield _Indented(_text(text), 1)
            for depth, step in outline:
                yield _Indented(_text(f"- {step}"), depth + (2 if name or text else 1))
        case Table():
            if block.caption:
                yield _text(block.caption, "bold")
            yield _table(block)
        case Command(text):
            yield _unwrapped(f"  {text}")
        case Code(lines):
            yield from (_unwrapped(f"  {line}") for line in lines)


def _text(words: str, style: StyleType = "") -> Text:
    """Wrap words in a `Text`, which Rich, unlike a string, never reads as markup."""
    return Text(inert(words), style)


def _unwrapped(line: str, style: StyleType = "") -> Text:
    return Text(inert(line), style, overflow="ignore", no_wrap=True)


def _table(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, title in enumerate(table.header):
        is_words = place < table.words
        drawn.add_column(_text(title), justify="left" if is_words else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_text, row))
    return drawn


@dataclass
class _Indented:
    """This is a paragraph whose later lines are indented further than its first."""

    text: Text
    depth: int
    hanging: int = _INDENT

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        margin = min(self.depth * _INDENT, options.max_width // 2)
        lines = self.text.wrap(console, options.max_width - margin - self.hanging)
        for number, line in enumerate(lines):
            line.pad_left(margin + self.hanging if number else margin)
            yield line

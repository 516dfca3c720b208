"""Cuts a variant's rulebook down to what reads differently from its parent's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablerules.diagnostics.wording import joined
from tablerules.documents.document import Block, Document, Item, Section, Table


def differences(old: Document, new: Document) -> Document:
    before, after = (
        {section.title: section.blocks for section in book.sections if not section.is_cut_out}
        for book in (old, new)
    )
    sections = [
        Section(title, changes)
        for title in after | before
        if (changes := [*_changes(before.get(title, []), after.get(title, []))])
    ]
    opening = [text for text in new.opening if text not in old.opening]
    note = f"Play {old.title}, with these changes."
    return Document(
        new.title, [*opening, note if sections else f"It reads as {old.title} does."], sections
    )


def _changes(old: Sequence[Block], new: Sequence[Block]) -> Iterator[Block]:
    yield from (block for block in new if not isinstance(block, Table) and block not in old)
    kept = _names(new)
    if gone := [name for name in _names(old) if name not in kept]:
        yield Item("No longer in the game", f"{joined(gone)}.")
    old_rows = {(table.caption, *row) for table in _tables(old) for row in table.rows}
    for table in _tables(new):
        if rows := [row for row in table.rows if (table.caption, *row) not in old_rows]:
            yield replace(table, rows=rows)


def _tables(blocks: Sequence[Block]) -> list[Table]:
    return [block for block in blocks if isinstance(block, Table)]


def _names(blocks: Sequence[Block]) -> dict[str, None]:
    """Collect the names of the rules and of the cards, in order."""
    rules = [block.name for block in blocks if isinstance(block, Item) and block.name]
    return dict.fromkeys([*rules, *(row[0] for table in _tables(blocks) for row in table.rows)])

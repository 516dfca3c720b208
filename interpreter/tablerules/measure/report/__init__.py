"""Puts figures into words, tables, charts and files."""

from tablerules.system.outputs import BYTE_ORDER_MARK, FileKind

# Without the mark, Excel would not read the file as UTF-8.
CSV = FileKind("list of games", "game,seed,ending,", BYTE_ORDER_MARK)
PAGE = FileKind("report", "<!doctype html><!-- a tablerules report -->")

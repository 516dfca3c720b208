"""From a file's bytes to text in one normal form, however an editor saved it."""

import codecs
import re
import unicodedata

from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile, Span, whole

ASSUMED = "Windows-1252"  # of a file that is not Unicode
# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet, a word-processor document or an archive",
    b"\xd0\xcf\x11\xe0": "an old or password-locked spreadsheet, or a word-processor document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF document",
}
_SAVE_AS_TEXT = "save a ruleset as plain text in UTF-8, and a card list as .xlsx, .ods or CSV"
# Normalising takes quadratic time on an endless run of accents, so it goes piece by piece.
_BEYOND_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,1000}")


def normalised(text: str) -> str:
    """The text without a byte-order mark, with `\\n` line ends and composed accents."""
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
    return text if text.isascii() else _BEYOND_ASCII.sub(_composed, text)


def _composed(piece: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", piece[0])


def decode(
    data: bytes, name: str, encoding: str | None = None, advice: str = _SAVE_AS_TEXT
) -> SourceFile:
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise _not_text(whole(name), f"this file is {kind}, not plain text")
    encoding = encoding or apparent_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = normalised(data[: error.start].decode(encoding, "replace"))
        file = SourceFile(name, normalised(data.decode(encoding, "replace")))
        place = min(len(before), len(file.text))
        message = f"the file is in {encoding}, but this character is not"
        raise _not_text(Span(file, place, place + 1), message, advice) from None
    if "\0" in text:
        raise _not_text(whole(name), "this file is not plain text")
    return SourceFile(name, normalised(text))


def apparent_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside every ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 4:
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    # One good UTF-8 letter makes it UTF-8: read as Windows-1252, that letter would be garbled.
    readable = data.decode("utf-8", "ignore")
    return ASSUMED if readable.isascii() and not data.isascii() else "UTF-8"


def _not_text(span: Span, message: str, advice: str = _SAVE_AS_TEXT) -> RulesetError:
    return RulesetError([file_problems.BAD_ENCODING.at(span, message, advice)])

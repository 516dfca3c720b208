"""Turns a file's bytes into text in one normal form, however an editor saved it."""

import re
import unicodedata
from contextlib import suppress

from tablerules.diagnostics.catalogue import ASSUMED, BAD_ENCODING
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import SourceFile, Span, whole

_WESTERN = "Windows-1252"
_CANDIDATES = (
    *("UTF-16", "UTF-16-LE", "UTF-16-BE", "UTF-32", "UTF-32-LE", "UTF-32-BE"),
    *(f"Windows-{page}" for page in range(1250, 1259)),
    *("cp874", "cp932", "gb18030", "cp949", "Big5", "MacRoman"),
)
# One or two accents fit many code pages, and then the commonest should win.
_WESTERN_ODDS = 60
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet, a word-processor document or an archive",
    b"\xd0\xcf\x11\xe0": "an old or password-locked spreadsheet, or a word-processor document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF document",
}
_SAVE_AS_TEXT = "save a ruleset as plain text in UTF-8, and a card list as .xlsx, .ods or CSV"
# Normalising takes quadratic time on an endless run of accents, so it goes piece by piece.
_BEYOND_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,1000}")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@]{0,20}")


def normalised(text: str) -> str:
    """The text without a byte-order mark, with `\\n` line ends and composed accents."""
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
    return text if text.isascii() else _BEYOND_ASCII.sub(_composed, text)


def _composed(piece: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", piece[0])


def decode(data: bytes, name: str, named: str | None = None) -> SourceFile:
    """Decodes a file. `named` is its encoding, unless it is Unicode, which says so itself."""
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise BAD_ENCODING.error(
                whole(name), f"this file is {kind}, not plain text", _SAVE_AS_TEXT
            )
    encoding = encoding_of(data, named)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = normalised(data[: error.start].decode(encoding, "replace"))
        file = SourceFile(name, normalised(data.decode(encoding, "replace")))
        place = min(len(before), len(file.text))
        message = f"the file is in {encoding}, but this character is not"
        raise BAD_ENCODING.error(Span(file, place, place + 1), message, _SAVE_AS_TEXT) from None
    file = SourceFile(name, normalised(text))
    if (place := file.text.find("\0")) >= 0:
        message = "this file is not plain text: it holds a zero byte"
        raise BAD_ENCODING.error(Span(file, place, place + 1), message, _SAVE_AS_TEXT)
    file.guessed_encoding = None if named or encoding.upper().startswith("UTF") else encoding
    return file


def encoding_of(data: bytes, named: str | None = None) -> str:
    is_wide = b"\0" in data
    with suppress(UnicodeDecodeError):
        if not is_wide:
            data.decode()
            return "UTF-8"
    if named and not is_wide:
        return named
    # The ASCII of a ruleset or a list would drown the few words that tell. A lone sign tells none.
    words = dict.fromkeys(one for one in re.findall(rb"[0-9@-\xff]{2,}", data) if not one.isascii())
    if not words and not is_wide:
        return _WESTERN
    # Not at the top, as loading its models would add 0.1 s to every command.
    import chardet

    sample = data if is_wide else b" ".join([b"", *words, b""])
    fits = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES)
    odds = 1 + _WESTERN_ODDS / max(1, len({byte for byte in set(sample) if byte > 127})) ** 2
    best = max(fits, key=lambda fit: fit["confidence"] * odds ** (fit["encoding"] == _WESTERN))
    is_mixed = not is_wide and _is_partly_utf_8(data, best["encoding"])
    return "UTF-8" if is_mixed else best["encoding"] or "UTF-8"


def _is_partly_utf_8(data: bytes, otherwise: str | None) -> bool:
    # No encoding reads such a file rightly, so it is refused at its first other byte.
    beyond = re.sub(r"[\x00-\x7f]+", "", data.decode(errors="replace"))
    lead = len(beyond) - 2 * beyond.count("\ufffd")  # of the sound letters over the faults
    has_accents = bool(re.search("[À-ÿ–-”]", beyond))
    return lead > 0 or (has_accents and (lead == 0 or otherwise == _WESTERN))


def encoding_guess(file: SourceFile, *hints: str) -> list[Diagnostic]:
    """Shows a word as it was read, by which the author can tell whether the guess is right."""
    word = _ACCENTED_WORD.search(file.text) if file.guessed_encoding else None
    if not word:
        return []
    message = f'this file is not Unicode, and is read as {file.guessed_encoding}: "{word[0]}"'
    saving = "saved as UTF-8, it needs no guess"
    return [ASSUMED.at(Span(file, *word.span()), message, *hints, saving)]

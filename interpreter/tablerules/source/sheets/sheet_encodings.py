"""Reads a sheet in the encoding that its ruleset names, and notices when one needs naming.

A file that is not Unicode does not say what it is. Windows-1252 is assumed, and doubted where the
words that come of it belong to no language that is written in it.
"""

import codecs
import re
from contextlib import suppress

from tablerules.diagnostics.catalogue import file_problems
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.encodings import ASSUMED, apparent_encoding, decode
from tablerules.source.files import Document
from tablerules.source.tree import Node

_FOR_TEXT = re.compile(r"cp\d|iso8859|mac-|koi8|utf-(8|16|32)|shift_jis|euc|gb|big5|tis|ascii")
_WESTERN = "[äöüßé]|[àâæçéèêëîïôœùûü]|[áéíóúüñ]|[áâãàçéêíóôõú]|[àèéìòù]|[æøåäöé]"
# For each encoding, the letters beyond ASCII of each language that uses it.
_ALPHABETS = {
    ASSUMED: _WESTERN,
    "Windows-1250": "[ąćęłńóśźż]|[áčďéěíňóřšťúůýžäĺľôŕ]|[áéíóöőúüű]|[čćđšž]|[ăâîşţ]",
    "Windows-1254": "[çğıİöşüâ]",
    "Windows-1257": "[ąčęėįšųūž]|[āčēģīķļņšūž]|[äöõüšž]",
    "Mac-Roman": _WESTERN,
    "CP850": _WESTERN,
    "Windows-1251": "[а-яёіїєґ]",
    "Windows-1253": "[ά-ώ]",
    "Shift_JIS": "[\u3040-\u30ff\u4e00-\u9fff]",
    "GBK": "[\u4e00-\u9fff]",
}
_LATIN_ENDS = "\u0250"
_BESIDE_WORDS = "’‘“”„«»–—…•·×°€™®©¿¡´、。，：！？（）"
_WORD = re.compile(rf"(?:[A-Za-z]|[^\x00-\x7f\s{_BESIDE_WORDS}])+")
# Italian alone has these, and only at the end of a word.
_MISPLACED = re.compile(r"[ìò].|[a-zß-ÿ][À-ÞŒŠŽŸ]")
_OFFERED = 3
_SAMPLE = 50_000
_HOW = "name its encoding, as in from: {{file: ..., encoding: {}}}"


def sheet_text(document: Document, encoding: Node, found: list[Diagnostic]) -> SourceFile:
    data, named = document.data, _checked(encoding)
    # A sheet that has since been saved as Unicode says so itself.
    if apparent_encoding(data) != ASSUMED:
        return decode(data, document.name)
    if named:
        return decode(data, document.name, named)
    likely = likely_encodings(data)
    if likely[:1] == [ASSUMED]:
        return decode(data, document.name)
    advice = [_HOW.format(encoding) for encoding in likely[:_OFFERED] or ["Windows-1250"]]
    file = decode(data, document.name, advice=advice[0])
    words = _words(file.text[:_SAMPLE])
    word = next((one for one in words if not _fit([one[0]], ASSUMED)), words[0])
    for place, other in enumerate(likely[:_OFFERED]):
        advice[place] += f', which gives "{word[0].encode(ASSUMED).decode(other, "replace")}"'
    message = f'this file is not in UTF-8, and read as {ASSUMED} it gives "{word[0]}"'
    keep = f"if it is right as it is, write encoding: {ASSUMED}"
    found.append(file_problems.DOUBTFUL_SHEET.at(Span(file, *word.span()), message, *advice, keep))
    return file


def likely_encodings(data: bytes) -> list[str]:
    """For a file that is not Unicode, the commonest first."""
    likely = []
    for encoding in _ALPHABETS:
        with suppress(UnicodeDecodeError):
            if _fit([word[0] for word in _words(data.decode(encoding)[:_SAMPLE])], encoding):
                likely.append(encoding)
    return likely


def _words(text: str) -> list[re.Match[str]]:
    """Those that the encoding matters for. A sign by itself, such as £, tells nothing."""
    return [one for one in _WORD.finditer(text) if not one[0].isascii() and len(one[0]) > 1]


def _fit(words: list[str], encoding: str) -> bool:
    foreign = {letter for word in words for letter in word if not letter.isascii()}
    if any(letter >= _LATIN_ENDS for letter in foreign):
        is_odd = any(
            re.search("[A-Za-z]", word) or word[-1].isupper() > word[0].isupper() for word in words
        )
    else:
        is_odd = any(map(_MISPLACED.search, words))
        # Nearly no letter of another script is ASCII, whichever way it is read.
        is_odd |= any(re.search(r"[^\x00-\x7f]{5}", word) for word in words)
    return not is_odd and any(
        all(re.fullmatch(alphabet, letter, re.IGNORECASE) for letter in foreign)
        for alphabet in _ALPHABETS[encoding].split("|")
    )


def _checked(encoding: Node) -> str | None:
    if not encoding.word():
        return None
    with suppress(LookupError, ValueError):
        if _FOR_TEXT.match(codecs.lookup(encoding.word()).name):
            return encoding.word()
    message = f'there is no encoding called "{encoding.word()}"'
    hint = f"usual ones are UTF-8, {', '.join(_ALPHABETS)}"
    raise RulesetError([file_problems.BAD_ENCODING.at(encoding.span, message, hint)])

"""Finds a font for each letter: the author's own first, then DejaVu, which matplotlib brings."""

from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from tablerules.documents import FontError

Style = Literal["plain", "bold", "italic", "display"]
_FILES: dict[Style, str] = {
    "plain": "DejaVuSans",
    "bold": "DejaVuSans-Bold",
    "italic": "DejaVuSans-Oblique",
    "display": "DejaVuSerif-Bold",
}
_UNSEEN = "\ufe0e\ufe0f\u200d\u200b\u00ad"  # They only say how their neighbours look.
_LACKING = "□"


class Fonts:
    def __init__(self, own: list[Path] | None = None) -> None:
        self._own = [*map(_own_font, own or ())]
        self._missing: set[str] = set()

    def runs(self, text: str, style: Style) -> list[tuple[str, str]]:
        """Cut the text into runs, each after its font's name."""
        fonts = [*self._own, _bundled(style), _bundled("plain")]
        letters = []
        for letter in text:
            font = next((one for one in fonts if ord(letter) in one.face.charToGlyph), None)
            if letter in _UNSEEN:
                continue
            if font is None:
                self._missing.add(letter)
            letters.append(((font or fonts[-1]).fontName, letter if font else _LACKING))
        by_font = groupby(letters, key=lambda pair: pair[0])
        return [(name, "".join(letter for _, letter in run)) for name, run in by_font]

    def take_warnings(self, where: str) -> list[str]:
        """Warn of the letters that no font has had since the last call."""
        letters = "".join(sorted(self._missing)[:12])
        self._missing.clear()
        advice = "Name one that does with --font FILE.ttf"
        return [f'{where}: no font has "{letters}". {advice}'] if letters else []


@cache
def _bundled(style: Style) -> TTFont:
    spec = find_spec("matplotlib")  # Importing it takes half a second.
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return _registered(_FILES[style], folder / f"{_FILES[style]}.ttf")


@cache
def _own_font(path: Path) -> TTFont:
    try:
        return _registered(f"Own{_own_font.cache_info().currsize}", path)
    except Exception as error:  # A damaged font fails in many ways.
        reason = "there is no such file" if not path.exists() else error
        raise FontError(f'"{path}" is no TrueType font that can be embedded: {reason}') from None


def _registered(name: str, path: Path) -> TTFont:
    with path.open("rb") as file:  # Given a name, ReportLab would search, and follow URLs.
        font = TTFont(name, file)
    pdfmetrics.registerFont(font)
    return font

"""Finds a ruleset's colours, pictures and icons by the words that name them."""

import re
from collections.abc import Callable

from tablerules.diagnostics.catalogue import BAD_VALUE
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.wording import spoken
from tablerules.language.declarations.cards import read_palette
from tablerules.language.presentation.soft_errors import SoftErrors
from tablerules.model.literals import one_line
from tablerules.model.looks import Icon, Words, colour_code
from tablerules.model.vocabulary import normal
from tablerules.source.pictures import SUFFIXES, Picture
from tablerules.source.tree import Node, Scalar

PictureReader = Callable[[Node], Picture | None]
SHAPES = {
    "circle": "●",
    "square": "■",
    "triangle": "▲",
    "diamond": "◆",
    "star": "★",
    "ring": "○",
    "hearts": "♥",
    "diamonds": "♦",
    "clubs": "♣",
    "spades": "♠",
}
_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_IN_TEXT = re.compile(r"\[([^\[\]]+)\]")


class Art:
    def __init__(self, soft_errors: SoftErrors, tree: Node, read: PictureReader) -> None:
        self._soft_errors, self._read = soft_errors, read
        self._palette = read_palette(soft_errors.context, tree["colours"])
        self._named: dict[tuple[object, str], Picture | None] = {}
        self.pictures: dict[str, Picture] = {}
        self.icons = {
            normal(key.text): self._icon(key, node) for key, node in tree["icons"].pairs()
        }

    def colour(self, word: str) -> str | None:
        return colour_code(self._palette.get(normal(word)))

    def declared_colour(self, node: Node) -> str | None:
        colour = node.word() if _HEX.fullmatch(node.word()) else self.colour(node.word())
        if node and colour is None:
            message = f'"{node.word()}" is neither a colour nor a key of `colours`'
            hint = suggest(node.word(), self._palette)
            self._soft_errors.warn(node, BAD_VALUE.at(node.span, message, hint))
        return colour

    def picture(self, node: Node, path: str) -> str | None:
        """Read a picture, and return its key. `path` is the text of `node`, filled in."""
        key = (node.span.file, path)
        if path and key not in self._named:
            name = Scalar(node.span, path)
            self._named[key] = self._soft_errors.attempt(node, lambda: self._read(name))
        picture = self._named.get(key)
        return self.pictures.setdefault(picture.key, picture).key if picture else None

    def icon(self, word: str) -> Icon | None:
        name = normal(word)
        if name in SHAPES and name not in self.icons:
            return Icon(name, SHAPES[name], self.colour(name))
        return self.icons.get(name)

    def words(self, text: str) -> Words:
        """`[coin]` becomes that icon. Other words in brackets stay as they are."""
        parts: list[str | Icon] = []
        start = 0
        for found in _IN_TEXT.finditer(text):
            if icon := self.icon(found[1]):
                parts += [text[start : found.start()], icon]
                start = found.end()
        return tuple(filter(None, [*parts, text[start:]]))

    def _icon(self, key: Scalar, node: Node) -> Icon:
        name, word = one_line(spoken(key.text)), one_line(node.word())
        if word.lower().endswith(SUFFIXES):
            return Icon(name, "", self.colour(name), self.picture(node, word))
        return Icon(name, SHAPES.get(word, word), self.colour(name))

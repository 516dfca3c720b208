"""Checks the pictures that a ruleset names. They are data from a stranger, like the ruleset."""

import os
import stat
import warnings
from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from xml.parsers import expat

from tablerules.diagnostics.catalogue import BAD_PICTURE
from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.hints import (
    did_you_mean,
)
from tablerules.diagnostics.limits import PICTURE_BYTES, PICTURE_PIXELS
from tablerules.diagnostics.wording import closest
from tablerules.source.tree import Node

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
SVG = "image/svg+xml"
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


class _BadPicture(Exception):
    """A picture cannot be used. The message completes a sentence that opens with its name."""


@frozen
class Picture:
    key: str  # a mark of its contents, which tells nothing of the path
    path: Path
    media_type: str

    def read(self) -> bytes | None:
        """Returns its bytes, or None if the file is no longer the one that was checked."""
        try:
            data = _contents(self.path)
        except _BadPicture:
            return None
        return data if _key(data) == self.key else None


def read_picture(name: Node, find: Callable[[Node], Path]) -> Picture:
    """Checks a picture, and raises RulesetError at the place where it is named."""
    path = find(name)
    try:
        data = _contents(path)
        return Picture(_key(data), path, _media_type(data))
    except _BadPicture as refusal:
        reason, *hints = refusal.args
        raise BAD_PICTURE.error(name.span, f'"{name.word()}" {reason}', *hints) from None


def _key(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def _contents(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise _BadPicture("is not an ordinary file")
        with path.open("rb") as stream:
            data = stream.read(PICTURE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise _BadPicture("is missing", _instead(path)) from None
    except OSError as error:
        raise _BadPicture(f"cannot be read: {error.strerror}") from None
    if len(data) > PICTURE_BYTES:
        raise _BadPicture(f"is larger than {PICTURE_BYTES:,} bytes")
    return data


def _instead(path: Path) -> str | None:
    try:
        beside = sorted(one for one in os.listdir(path.parent) if one.lower().endswith(SUFFIXES))
    except OSError:
        return None
    match = closest(path.name, beside, 0.85)
    return match and did_you_mean(path.name, match)


def _media_type(data: bytes) -> str:
    from PIL import Image, UnidentifiedImageError  # slow to import, and most games have no picture

    too_large = _BadPicture(f"has more than {PICTURE_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > PICTURE_PIXELS:
                raise too_large
            image.draft(None, (1, 1))
            image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        if _is_svg(data):
            return SVG
        raise _BadPicture("is no picture", "it can be a PNG, JPEG, GIF, WebP or SVG file") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise _BadPicture("is a damaged picture") from None
    return Image.MIME["JPEG" if image.format == "MPO" else str(image.format)]


def _is_svg(data: bytes) -> bool:
    def refuse(*_: object) -> None:
        raise _BadPicture("declares XML entities", "save it as a plain SVG")

    names: list[str] = []
    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse
    parser.StartElementHandler = lambda name, _: names.append(name)
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):
        return False
    return names[0].rpartition(":")[2] == "svg"

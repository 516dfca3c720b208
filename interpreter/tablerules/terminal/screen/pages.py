"""Draws whole screens: the table with its log and prompt, a text to read, and a cover."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region

from tablerules.diagnostics.wording import capital
from tablerules.match.narration.paragraphs import StoryLine, paragraphs
from tablerules.match.scenes.scene import Scene, Spot
from tablerules.match.session.seats import SeatNames
from tablerules.terminal.screen.blocks import (
    PLAIN,
    Block,
    Part,
    Press,
    above,
    beside,
    blank,
    cut,
    flow,
    line,
    padded,
    paragraph,
    sentences,
    sized,
)
from tablerules.terminal.screen.card_painter import CardSize, SpotMark
from tablerules.terminal.screen.palette import ACCENT, BAND, EDGE, MUTED, STRONG, WARNING
from tablerules.terminal.screen.table_layout import SCALES, draw_table
from tablerules.terminal.screen.window import FOOT, Window

Keys = Mapping[str, str]  # It says what each key does.
Text = Callable[[int], Block]  # It draws at a given width.

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", " ": "Space", "ctrl+c": "Ctrl+C"}
_KEY_NAMES |= {"left": "←", "right": "→"}
_LOG_BESIDE_FROM, _LOG_WIDTH = 140, 44  # These count columns.
_LOG_ROWS, _PROMPT_ROWS = 3, 3  # The table leaves so many rows to them.
_LOG_ROWS_BEFORE_LARGE_CARDS = 2  # The log gets so many more rows before cards grow large.
_PROMPT_MOST = 7
_SCROLLING_ROWS = 4  # A hand that stays in sight must leave at least so many.
_LOG_STYLES = {"move": PLAIN, "reaction": STRONG, "note": ACCENT, "detail": MUTED}


class Page(Protocol):
    def draw(self, width: int, height: int) -> Block: ...

    def scroll(self, key: str) -> bool:
        """Scroll if the key is one that does, and say whether it was."""


@dataclass(frozen=True, slots=True)
class Band:
    """Holds what stands between the log and the keys."""

    question: Text
    detail: Text = lambda width: Block()
    cursor: Sequence[Part] = ()


@dataclass
class TablePage:
    """Keeps its scale and its scrolling from one move to the next."""

    title: str
    names: SeatNames
    scene: Scene
    marks: Mapping[Spot, SpotMark] = field(default_factory=dict)
    barred: Mapping[Spot, str] = field(default_factory=dict)  # These cards cannot be picked.
    log: Sequence[StoryLine] = ()
    prompt: Band = Band(lambda width: Block())
    keys: Keys = field(default_factory=dict)
    warning: str | None = None
    aside: Text | None = None  # It takes the place of the prompt's detail.
    passing: bool = False  # The scene is a moment's, and its scale is not to be kept.
    bare: bool = False  # The table has the room of the log and of the prompt's detail.
    table: Block = field(default_factory=Block)  # It includes what is out of sight.
    question: Block = field(default_factory=Block)
    _hand: Block = field(default_factory=Block)  # This foot of `table` does not scroll.
    _drawn: tuple[Scene, object, int, int] | None = None
    _scale: int = 0
    _rows: int = 0  # The table has needed at most so many at this scale.
    _window: Window = field(default_factory=lambda: Window(y=FOOT))
    _buttons: Window = field(default_factory=Window)

    def scroll(self, key: str) -> bool:
        return self._window.scroll(key)

    def scroll_to_hand(self) -> None:
        self._window.y = FOOT

    def rescale(self) -> None:
        """Let the cards grow again."""
        self._scale, self._rows, self._drawn = 0, 0, None

    def draw(self, width: int, height: int) -> Block:
        inner, room = width - 2, height - 2
        log_beside = width >= _LOG_BESIDE_FROM
        table_width = inner - _LOG_WIDTH - 2 if log_beside else inner
        self._fit(table_width, room - _PROMPT_ROWS - (0 if log_beside else _LOG_ROWS))
        prompt = self._prompt(inner, max(_PROMPT_MOST, room // 3))
        room -= prompt.height
        if log_beside:
            table = _margins(self._table(table_width, room))
            middle = beside([table, _rim(self._log(_LOG_WIDTH, room))], gap=0)
        else:
            spare = room - max(self._rows, self.table.height)
            latest = min(latest_move(self.log, inner, room // 2).height, room // 2)
            usual = min(spare if spare > 0 else _LOG_ROWS, room // 3)
            log_rows = latest if self.bare else max(latest, usual)
            table = _margins(self._table(inner, room - log_rows))
            middle = above([table, _rim(self._log(inner, log_rows))])
        return above([self._header(inner), middle, _rim(prompt, BAND), _footer(self.keys, inner)])

    def _fit(self, width: int, height: int) -> None:
        """Draw the table to fit. Cards only shrink, or they would change size with each move."""
        drawn = self._drawn
        if drawn and drawn[2:] != (width, height):
            self.rescale()
        elif drawn and drawn[0] is self.scene and drawn[1] is self.marks:
            return
        self._drawn = (self.scene, self.marks, width, height)
        for scale in range(self._scale, len(SCALES)):
            is_large = SCALES[scale].shared is CardSize.LARGE
            room = height - _LOG_ROWS_BEFORE_LARGE_CARDS if is_large else height
            drawing = draw_table(self.scene, self.marks, SCALES[scale], width, room)
            self.table, self._hand = above(drawing), drawing.hand
            if self.table.height <= room and self.table.width <= width:
                break
        if not self.passing:
            self._rows = max(self.table.height, self._rows if scale == self._scale else 0)
            self._scale = scale
        wanted = self.prompt.cursor
        if not wanted and (self.passing or self.scene.viewer is None):
            wanted = [spot for spot, mark in self.marks.items() if mark is SpotMark.TOUCHED]
        self._window.follow = _region(self.table, wanted)

    def _table(self, width: int, height: int) -> Block:
        table, hint = self.table, f".  {'Less' if self.bare else 'More'} room: t"
        rest = table.height - self._hand.height
        if table.height > height >= self._hand.height + _SCROLLING_ROWS and rest < table.height:
            if self._window.follow is not None and self._window.follow.y >= rest:
                self._window.follow = None
            upper = cut(table, Region(0, 0, table.width, rest))
            upper = self._window.draw(upper, width, height - self._hand.height, hint)
            return above([upper, sized(self._hand, width, self._hand.height)])
        x, y = max(0, width - table.width) // 2, max(0, height - max(self._rows, table.height)) // 2
        if self._window.follow is not None:
            self._window.follow = self._window.follow.translate((x, y))
        placed = padded(table, table.width + x, table.height + y, x, y)
        return self._window.draw(placed, width, height, hint)

    def _log(self, width: int, height: int) -> Block:
        log = draw_log(self.log, width, height) if height else Block()
        if height and draw_log(self.log, width, 1).height > height:
            log = latest_move(self.log, width, height)
        shown = cut(log, Region(0, max(0, log.height - height), width, min(height, log.height)))
        return padded(shown, width, height, 0, height - shown.height)

    def _prompt(self, width: int, most: int) -> Block:
        self.question = self.prompt.question(width)
        detail = self.prompt.detail(width)
        if self.aside:  # The rows stay as they are, or the table would move under the mouse.
            detail = _shortened(self.aside(width), width, max(2, detail.height))
        self._buttons.follow = _region(self.question, self.prompt.cursor)
        question = self._buttons.draw(self.question, width, min(self.question.height, most - 2))
        rows = max(_PROMPT_ROWS - question.height, min(detail.height, most - question.height), 2)
        if self.bare and not self.aside and self.prompt.cursor:
            detail, rows = Block(), 0
        warning = paragraph(self.warning, width, WARNING) if self.warning else Block()
        whole = above([warning, question, _shortened(detail, width, rows)])
        return sized(whole, width, min(whole.height, most + 2))

    def _header(self, width: int) -> Block:
        title, scores = line((self.title, STRONG)), Block()
        totals = [seat.score for seat in self.scene.seats]
        if None not in totals:
            named = (f"{capital(self.names.name(n))}: {total}" for n, total in enumerate(totals))
            by_name = "  ".join(named)
            scores = line(("Scores  ", MUTED), (by_name, PLAIN))
            if title.width + scores.width >= width:
                scores = line(("Scores by seat  ", MUTED), (" · ".join(map(str, totals)), PLAIN))
        left = _shortened(title, max(1, width - scores.width - 1), 1)
        return _rim(sized(beside([left, scores.named(Press("s"))]), width, 1))


@dataclass
class TextPage:
    title: str
    text: Text
    keys: Keys
    window: Window = field(default_factory=Window)
    _body: tuple[int, Block] | None = None

    def scroll(self, key: str) -> bool:
        rows = {"up": -1, "down": 1, "home": -FOOT, "end": FOOT}
        if key in rows:
            self.window.move(rows[key])
        return key in rows or self.window.scroll("pagedown" if key == " " else key)

    def draw(self, width: int, height: int) -> Block:
        inner = width - 2
        if self._body is None or self._body[0] != width:
            self._body = (width, above([blank(), self.text(min(inner, 100))]))
        body = _margins(self.window.draw(self._body[1], inner, height - 2))
        title = _rim(_shortened(line((self.title, STRONG)), inner, 1))
        return above([title, body, _footer(self.keys, inner)])


@dataclass
class CoverPage:
    """Shows a few words, and nothing of the table."""

    heading: str
    words: str
    keys: Keys

    def scroll(self, key: str) -> bool:
        return False

    def draw(self, width: int, height: int) -> Block:
        room = min(width - 2, 64)
        parts = [paragraph(self.heading, room, ACCENT), paragraph(self.words, room)]
        text = above(parts, gap=1, centre=True)
        x, y = max(0, width - text.width) // 2, max(0, height - 1 - text.height) // 2
        body = sized(padded(text, text.width + x, text.height + y, x, y), width, max(0, height - 1))
        return above([body, _footer(self.keys, max(0, width - 2))])


def key_hint(key: str, words: str) -> Block:
    return line((_KEY_NAMES.get(key, key), ACCENT), (f" {words}", MUTED)).named(Press(key))


def _footer(keys: Keys, width: int) -> Block:
    """Draw the keys. Where not all fit, those before the last two give way."""
    hints = [key_hint(*pair) for pair in keys.items()]
    while len(hints) > 2 and sum(hint.width + 2 for hint in hints) - 2 > width:
        del hints[-3]
    return _rim(sized(flow(hints, width, gap=2), width, 1))


def _region(block: Block, parts: Sequence[Part]) -> Region | None:
    return next((block.spots[part] for part in parts if part in block.spots), None)


def _shortened(block: Block, width: int, height: int) -> Block:
    if block.height <= height and block.width <= width:
        return sized(block, width, height)
    last = beside([cut(block, Region(0, height - 1, width - 1, 1)), line(("…", PLAIN))], gap=0)
    return above([sized(block, width, height - 1), last])


def _margins(block: Block) -> Block:
    return padded(block, block.width + 2, block.height, 1)


def _rim(block: Block, style: Style = EDGE) -> Block:
    block = _margins(block)
    return replace(block, rows=[list(Segment.apply_style(row, style)) for row in block.rows])


def draw_log(lines: Sequence[StoryLine], width: int, rows: int | None = None) -> Block:
    """Draw a paragraph for each move, or only as many of the latest as fill `rows`."""
    drawn: list[Block] = []
    for move in reversed(paragraphs(lines)):
        drawn.append(_log_paragraph(move, width))
        if rows is not None and sum(one.height for one in drawn) >= rows:
            break
    return above(reversed(drawn))


def latest_move(lines: Sequence[StoryLine], width: int, rows: int) -> Block:
    """Draw the latest move. Where it does not fit, its details give way, the last first."""
    kept = paragraphs(lines)[-1] if lines else []
    while (block := _log_paragraph(kept, width)).height > rows:
        spare = [n for n, line in enumerate(kept) if line.kind == "detail"]
        if not spare:
            break
        del kept[spare[-1]]
    return block


def _log_paragraph(lines: Sequence[StoryLine], width: int) -> Block:
    texts = [(line.text, _LOG_STYLES[line.kind]) for line in lines]
    return sentences(texts, width, hanging=2) if texts else Block()

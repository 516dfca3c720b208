"""Reads the looks of cards and zones, and fills each card's in from its fields."""

from dataclasses import replace
from typing import Any, cast, get_args

from tablerules.diagnostics.catalogue import UNKNOWN_NAME
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.wording import spoken
from tablerules.language.declarations.fixed_values import FixedWords
from tablerules.language.presentation.art import Art, PictureReader
from tablerules.language.presentation.derived_looks import (
    DerivedLook,
    FieldLook,
    field_looks,
    fronts,
    short_labels,
    usual_side,
)
from tablerules.language.presentation.reminders import with_reminders
from tablerules.language.presentation.soft_errors import SoftErrors
from tablerules.model import boards
from tablerules.model.literals import one_line
from tablerules.model.looks import (
    BACK_COLOUR,
    SIDES,
    CardLook,
    Corner,
    Icon,
    Layout,
    Looks,
    Panel,
    Shape,
    Side,
    ZoneLook,
    as_text,
    colour_code,
)
from tablerules.model.rules import NO_FACE, Appearance, CardKind
from tablerules.model.types import FIRST_FIELD, LABEL, CardType, Enum, SeenBy, ZoneKind
from tablerules.source.pictures import SUFFIXES
from tablerules.source.tree import Node, Scalar

_LAYOUTS = ("pile", "row", "hand")
_BOARDS: dict[boards.Shape, Layout] = {
    boards.Shape.SQUARES: "grid",
    boards.Shape.HEXAGONS: "hexagons",
    boards.Shape.TRACK: "track",
    boards.Shape.RING: "track",
    boards.Shape.MAP: "map",
}
_TEMPLATES = ("title", "type", "text", "icon", "picture")
_SHORT = 18  # A text of so many letters may be printed large.


def read_looks(soft_errors: SoftErrors, tree: Node, read_picture: PictureReader) -> Looks:
    rules, art = soft_errors.context.rules, Art(soft_errors, tree, read_picture)
    looks = Looks(icons=art.icons, pictures=art.pictures)
    short = short_labels(str(look.record[LABEL]) for kind in rules.kinds for look in kind.looks)
    alike: dict[tuple[Any, ...], CardLook] = {}

    def shared(*parts: Any) -> CardLook:
        return alike.setdefault(parts, CardLook(len(alike), *parts))

    for card_type in rules.card_types.values():
        reader = _CardLookReader(soft_errors, card_type, tree["cards"][card_type.name], art, short)
        looks.backs[card_type.name] = shared("", reader.shape, (reader.back,), True)
        kinds = [kind for kind in rules.kinds if kind.type is card_type]
        printed = [{face: reader.front(kind, face) for face in fronts(kind)} for kind in kinds]
        for kind, panels in zip(kinds, _in_one_style(printed), strict=True):
            whole = (reader.front(kind, NO_FACE),) if card_type.is_die else (*panels.values(),)
            by_face = {NO_FACE: shared(kind.label, reader.shape, whole, False)}
            for face in kind.faces:
                if card_type.edges:
                    panels[face] = reader.turned(panels[NO_FACE], kind.looks[face])
                panel = panels.get(face) or reader.back_face(kind.looks[face])
                by_face[face] = shared(panel.label, reader.shape, (panel,), face not in panels)
            looks.kinds.append(by_face)
    looks.cards.extend(alike.values())
    for name, zone_kind in rules.zone_kinds.items():
        looks.zones[name] = _zone_look(zone_kind, tree["zones"][name]["look"], art)
    return looks


def _in_one_style(cards: list[dict[int, Panel]]) -> list[dict[int, Panel]]:
    """A short text among long ones is set like them."""
    if not any(len(as_text(panel.text)) > _SHORT for panels in cards for panel in panels.values()):
        return cards
    return [
        {face: replace(panel, is_wordy=bool(panel.text)) for face, panel in panels.items()}
        for panels in cards
    ]


class _CardLookReader:
    def __init__(
        self,
        soft_errors: SoftErrors,
        card_type: CardType,
        card: Node,
        art: Art,
        short: dict[str, str],
    ) -> None:
        self._soft_errors, self._type, self._art, self._short = soft_errors, card_type, art, short
        self._node = node = card["look"]
        self._derived = DerivedLook(soft_errors.context, card_type, card, art)
        scope = soft_errors.context.scope()
        fields = card_type.fields.items()
        self._scope = scope.bind(*(scope.new_local(Scalar(card.span, n), t) for n, t in fields))
        self._parts = {key: self._template(node[key]) for key in _TEMPLATES}
        self._corners = [(key, one, self._template(one)) for key, one in node["corners"].pairs()]
        self._sides = self._read_halves()
        self._field_looks = field_looks(card_type, card, self._derived.records)
        is_read = any(one.numbers or one.text for one in self._field_looks.values())
        word, usual = node["shape"].word(), "card" if is_read else self._derived.shape
        self.shape = cast(Shape, word if word in get_args(Shape) else usual)
        self.back = self._read_back(node["back"])

    def front(self, kind: CardKind, face: int) -> Panel:
        look, art, derived = kind.looks[face], self._art, self._derived
        label = kind.label if face == NO_FACE else str(look.record[LABEL])
        parts = {key: self._filled(self._node[key], one, look) for key, one in self._parts.items()}
        corners = tuple(
            Corner(one_line(spoken(key.text)), text, art.icon(key.text))
            for key, node, template in self._corners
            if (text := self._filled(node, template, look))
        )
        fields = self._field_looks.get(label)
        title = fields.title if fields else parts["title"] or label
        text = (parts["text"] if self._parts["text"] else look.rule) or (
            fields.text if fields else ""
        )
        panel = Panel(
            label,
            title,
            self._short.get(label, label),
            corners if self._node["corners"] else derived.corners(look.record),
            art.words(parts["type"] if self._node["type"] else derived.type_line(look)),
            art.words(with_reminders(text, look.keywords, title)),
            self._icon(parts["icon"]) if self._parts["icon"] else derived.icon(look.record),
            art.picture(self._node["picture"], parts["picture"]),
            colour_code(look.colour) or derived.colour(look.record),
            self._sides.get(face),
            derived.pips(look.record) if face != NO_FACE else None,
            own_label=look.own_label,
            listed=derived.listed(look.record),
            edges=derived.edges(look.record),
        )
        return self._with_fields(panel, fields) if fields else panel

    def _with_fields(self, panel: Panel, fields: FieldLook) -> Panel:
        art = self._art
        own = [Corner(spoken(name), text, art.icon(name)) for name, text in fields.numbers]
        return replace(
            panel,
            corners=tuple(dict.fromkeys((*own, *panel.corners))),
            type_line=art.words(fields.type_line),
            listed=(),
        )

    def turned(self, printed: Panel, look: Appearance) -> Panel:
        """A tile's words stay upright. Without edges to show a turning, the title says it."""
        label, edges = str(look.record[LABEL]), self._derived.edges(look.record)
        title = printed.title if edges or label == printed.label else label
        return replace(printed, label=label, title=title, short=label, edges=edges)

    def back_face(self, look: Appearance) -> Panel:
        """A back has only its own words: anything else would give the front away."""
        label = str(look.record[LABEL])
        text = self._art.words(with_reminders(look.rule, look.keywords, label))
        colour = colour_code(look.colour) or self.back.colour
        panel = Panel(label, label, label, text=text, picture=self.back.picture, colour=colour)
        return replace(panel, is_wordy=len(as_text(text)) > _SHORT, own_label=look.own_label)

    def _icon(self, word: str) -> Icon | None:
        return self._art.icon(word) or (Icon(word) if word else None)

    def _template(self, node: Node) -> FixedWords | None:
        return (
            self._soft_errors.attempt(node, lambda: FixedWords(self._scope, node)) if node else None
        )

    def _filled(self, node: Node, template: FixedWords | None, look: Appearance) -> str:
        if template is None:
            return ""
        return self._soft_errors.attempt(node, lambda: template(*look.record[FIRST_FIELD:])) or ""

    def _read_halves(self) -> dict[int, Side | None]:
        faces, halves = self._type.faces, self._node["halves"]
        for key, _ in halves.pairs():
            if key.text not in faces:
                message = f'the card has no face called "{key.text}"'
                mistake = UNKNOWN_NAME.at(key.span, message, suggest(key.text, faces))
                self._soft_errors.warn(halves, mistake)
        return {
            face: next((one for one in SIDES if one == halves[name].word()), usual_side(name))
            for face, name in enumerate(faces)
        }

    def _read_back(self, node: Node) -> Panel:
        word, title = one_line(node.word()), one_line(spoken(self._type.name))
        if word.lower().endswith(SUFFIXES):
            return Panel("", title, "", picture=self._art.picture(node, word), colour=BACK_COLOUR)
        return Panel("", title, "", colour=self._art.declared_colour(node) or BACK_COLOUR)


def _zone_look(kind: ZoneKind, node: Node, art: Art) -> ZoneLook:
    side = next((side for side in SIDES if side == node["place"].word()), None)
    word = node["layout"].word()
    return ZoneLook(
        one_line(node["title"].word() or spoken(kind.name)),
        cast(Layout, word) if word in _LAYOUTS else _usual_layout(kind, side is not None),
        side,
        art.declared_colour(node["colour"]),
        art.picture(node["picture"], one_line(node["picture"].word())),
    )


def _usual_layout(kind: ZoneKind, has_side: bool) -> Layout:
    keyed_by_side = isinstance(kind.key, Enum) and set(kind.key.values) <= set(SIDES)
    if isinstance(kind.per, CardType) and (has_side or keyed_by_side):
        return "around"
    if kind.board:
        return _BOARDS[kind.board.shape]
    if kind.columns:
        return "grid"
    if kind.seen_by is SeenBy.OWNER:
        return "hand"
    return "pile" if kind.seen_by in (SeenBy.NOBODY, SeenBy.TOP_ONLY) else "row"

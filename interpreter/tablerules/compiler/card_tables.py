"""The cards' fixed data, in the forms that generated code reads quickest."""

from collections import Counter
from functools import cached_property

from tablerules.model.rules import BACK, NO_FACE, CardKind, Look, Rules
from tablerules.model.types import FaceOf, Record, Type


class CardTables:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._filled: dict[tuple[Type, int], bool] = {}

    @cached_property
    def records(self) -> list[list[Record]]:
        """By kind of card, then by face."""
        return [[look.record for look in kind.looks] for kind in self.rules.kinds]

    @cached_property
    def faces(self) -> list[list[tuple[int, Record]]]:
        """By kind of card: the faces that it has, each with its record."""
        return [[(one, kind.looks[one].record) for one in kind.faces] for kind in self.rules.kinds]

    @cached_property
    def likeliest_faces(self) -> list[list[tuple[int, Record]]]:
        """The same, the commonest first: a face that many cards have tends to fit anywhere."""
        kinds = self.rules.kinds
        common = Counter((kind.type, face) for kind in kinds for face in kind.faces)

        def ordered(kind: CardKind, faces: list[tuple[int, Record]]) -> list[tuple[int, Record]]:
            return sorted(faces, key=lambda pair: -common[kind.type, pair[0]])

        return [*map(ordered, kinds, self.faces)]

    def shared_face(self, type_: Type, fields: set[int]) -> int | None:
        """A face that every card of the type has, with the same values in these fields."""
        kinds = [kind for kind in self.rules.kinds if kind.type is type_]
        for face in kinds[0].faces if kinds else ():
            if all(face in kind.faces for kind in kinds):
                records = [kind.looks[face].record for kind in kinds]
                if all(record[one] == records[0][one] for record in records for one in fields):
                    return face
        return None

    def is_filled(self, type_: Type, slot: int) -> bool:
        """Whether no card of the type, or face of one, ever has none in that field."""
        card = type_.card if isinstance(type_, FaceOf) else type_
        if (card, slot) not in self._filled:
            self._filled[card, slot] = all(
                look.record[slot] is not None
                for kind in self.rules.kinds
                if kind.type is card
                for look in _possible_looks(kind)
            )
        return self._filled[card, slot]


def _possible_looks(kind: CardKind) -> list[Look]:
    backs = [face for face, name in enumerate(kind.type.faces) if name == BACK]
    return [kind.looks[face] for face in (NO_FACE, *kind.faces, *backs)]

"""What a kind of card or a table wants from a sheet, and which heading means which field."""

import re
from collections.abc import Iterable
from functools import partial

from tablerules.diagnostics.frozen import frozen
from tablerules.source.schema.steps_and_cells import column_type, enum_values
from tablerules.source.tree import (
    Absent,
    Broken,
    Mapping,
    Node,
    Scalar,
    bare,
    with_changed,
    with_each_changed,
    with_each_part,
    without,
)

NOTES = re.compile(r"#|(?:note|remark|comment)s?$", re.IGNORECASE)  # never taken for a slip
ROW_NAMES = "(the rows' names)"  # a table's field that no author can have declared
_PER = re.compile(r"(.*)\sper\s+(\w+)")
# How well a heading fits, best first.
NAMED, PLAIN, PUNCTUATED = range(3)


@frozen
class SheetField:
    """A field or a column. One of type `number per suit` stands as one for each suit."""

    name: str
    type: str
    declaration: Node  # absent for those that need no declaring, such as `copies`
    heading: Node
    words: tuple[str, ...] = ()  # the values of its enum
    map_name: str | None = None

    @property
    def holds_text(self) -> bool:
        return "text" in self.type.split()

    @property
    def reads(self) -> dict[str, Node]:
        """What the author says that certain cells stand for."""
        return {key.text.casefold(): value for key, value in self.declaration["reads"].pairs()}

    @property
    def is_optional(self) -> bool:
        may_be_empty = self.type == "steps" or self.type.endswith("or none")
        return may_be_empty or "default" in self.declaration


class SheetFields:
    def __init__(
        self, owner: Scalar, declared: Node, tree: Node, others: Iterable[SheetField]
    ) -> None:
        self.owner = owner
        # A mistake in the fields has been reported, and the header is not to blame for it.
        self.are_known = not isinstance(declared, Broken)
        self.by_name: dict[str, SheetField] = {}
        for key, declaration in declared.pairs():
            self._declare(bare(key.text), declaration, tree)
        for field in others:
            self.by_name.setdefault(field.name, field)
        self._spellings: dict[tuple[int, str], list[str]] = {}
        for name, field in self.by_name.items():
            if (heading := field.heading.word()) == "none":
                continue
            keys = [(NAMED, heading.casefold())] if heading else []
            keys += [(PLAIN, plain(name)), (PUNCTUATED, letters(heading or name))]
            for spelling in keys:
                self._spellings.setdefault(spelling, []).append(name)

    def _declare(self, name: str, declaration: Node, tree: Node) -> None:
        written = declaration["type"] if isinstance(declaration, Mapping) else declaration
        self.are_known &= isinstance(written, Scalar)
        type_, heading = " ".join(column_type(declaration).split()), declaration["heading"]
        per = _PER.match(type_)
        if per and not type_.endswith("formula"):
            keys = _words(tree, per[2])
            self.are_known &= bool(keys) and all(keys)
            for key in keys:
                own = heading if heading.word() == "none" else heading[key]
                self.by_name[key] = SheetField(key, per[1], declaration, own, map_name=name)
        else:
            words = _words(tree, type_.removeprefix("list of ").removesuffix(" or none"))
            self.by_name[name] = SheetField(name, type_, declaration, heading, words)

    def named(self, heading: str) -> list[tuple[int, str]]:
        """The fields that a heading may fill, with how well it fits them."""
        if names := self._spellings.get((NAMED, " ".join(heading.casefold().split()))):
            return [(NAMED, name) for name in names]
        if heading in self._spellings.get((PLAIN, plain(heading)), ()):
            return [(PLAIN, heading)]
        for fit, spelling in (PLAIN, plain(heading)), (PUNCTUATED, letters(heading)):
            names = self._spellings.get((fit, spelling), [])
            # A heading that starts with # has been put out of use on purpose.
            if spelling and len(names) == 1 and not heading.startswith("#"):
                return [(fit, names[0])]
        return []


def undeclared(name: str, type_: str, owner: Node, heading: Node | None = None) -> SheetField:
    return SheetField(name, type_, Absent(owner.span), heading or Absent(owner.span))


def without_sheet_keys(tree: Mapping) -> Mapping:
    """Drops the keys that say how to read a sheet, as they are no part of the rules."""

    def declaration(node: Node) -> Node:
        return without(node, "heading", "reads") if isinstance(node, Mapping) else node

    def cleared(key: str, _: Scalar, owner: Mapping) -> Node:
        return with_changed(owner, key, partial(with_each_changed, change=declaration))

    tree = with_each_part(tree, "tables", partial(cleared, "columns"))
    return with_each_part(tree, "cards", partial(cleared, "fields"))


def _words(tree: Node, enum: str) -> tuple[str, ...]:
    values = [value.text for value in enum_values(tree["enums"][enum])]
    return (*values, *tree["tables"][enum]["rows"].names)


def plain(heading: str) -> str:
    return "_".join(heading.casefold().replace("-", " ").split())


def letters(heading: str) -> str:
    """What `Avg. Score`, `avgScore` and `avg_score` have in common."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def words_in(heading: str) -> list[str]:
    """Splits a heading into its words, also where it is written like `avgScore`."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())

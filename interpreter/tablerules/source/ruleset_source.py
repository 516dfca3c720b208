"""Reads a ruleset, with everything that it names, into one checked tree."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property
from pathlib import Path

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import BAD_CHANGE, WRONG_SHAPE
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, in_order
from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.span import SourceFile
from tablerules.diagnostics.wording import inert
from tablerules.source.encodings import encoding_guess, normalised
from tablerules.source.files import Files
from tablerules.source.pictures import Picture, read_picture
from tablerules.source.schema.shapes import shape
from tablerules.source.schema.steps_and_cells import with_checked_cells, with_ordered_steps
from tablerules.source.schema.tree_check import SchemaCheck
from tablerules.source.sheets.fields import without_sheet_keys
from tablerules.source.sheets.ruleset_sheets import RulesetSheets, with_long_rows
from tablerules.source.tree import (
    Absent,
    Broken,
    Mapping,
    Node,
    Scalar,
    first_line,
    is_blank,
    with_each_part,
    without,
)
from tablerules.source.variants.flow_changes import FlowChanges
from tablerules.source.variants.layers import Layer, read_layers
from tablerules.source.variants.merge import Merge
from tablerules.source.yaml.tree_builder import OF_A_FILE, Bounds, parse_yaml

# A resolved ruleset joins many files, and spells out short forms, which nest a little deeper.
_RESOLVED = Bounds(nodes=10 * limits.YAML_NODES, depth=limits.YAML_DEPTH + 5)
# The last line of a resolved ruleset that keeps the meaning that it had in such a game.
VERSION_1_MARK = "# These rules run as they did in a saved game of version 1.\n"
_CARD_ROWS = [f"{verb}{key}" for verb in ("", "add ", "replace ") for key in ("list", "from")]


@frozen
class RulesetSource:
    reference: str  # as the user gave it, for commands that reproduce a finding
    # For a saved game at a server's table: the ruleset that it came from, as that is now.
    origin: "RulesetSource | None" = field(default=None, repr=False, kw_only=True)
    tree: Mapping  # with variants applied and card lists read, and without the examples
    diagnostics: list[Diagnostic]  # the mistakes that did not stop the reading
    layers: list[Layer] = field(repr=False)  # its files as written, from the base to its own
    files: Files = field(repr=False)
    is_of_version_1: bool = False

    def examples(self) -> tuple[Node, list[Diagnostic]]:
        """The examples by name, and their mistakes. Play needs none, so they are read on demand."""
        return self._examples

    @cached_property
    def _examples(self) -> tuple[Node, list[Diagnostic]]:
        return read_examples(self.layers, self.files)

    @property
    def sheets(self) -> list[Path]:
        """The files that its cards and tables come from."""
        return list(dict.fromkeys(self.files.sheets))

    def picture(self, name: Node) -> Picture | None:
        """Checks a picture, or raises RulesetError. A saved game has only those of its origin."""
        if origin := self.origin:
            for layer in reversed(origin.layers):
                with suppress(RulesetError):
                    return origin.picture(Scalar(layer.rules.span, name.word()))
        return None if self.files.stands_alone else read_picture(name, self.files.path_beside)

    def inherits_example(self, name: str) -> bool:
        own = self.layers[-1]
        if len(self.layers) == 1 or own.replaces_examples:
            return False
        return name in self._inherited_examples

    @cached_property
    def _inherited_examples(self) -> set[str]:
        examples, _ = read_examples(self.layers[:-1], self.files)
        return {inert(" ".join(key.text.split())) for key in examples.keys}

    def own_examples_file(self) -> SourceFile:
        """The file that its `examples` names, or else its own. Raises RulesetError."""
        own = self.layers[-1]
        is_named = own.examples.word() not in ("", "remove")
        return self.files.open_beside(own.examples) if is_named else own.rules.span.file

    def ancestors(self) -> "Iterator[RulesetSource]":
        """Each ruleset that it extends, however indirectly, read on its own. The nearest first."""
        for layer in reversed(self.layers[:-1]):
            files, file = self.files.reopen(layer.rules.span.file)
            yield _read(file.name, file, files)

    def with_layers(self, layers: list[Layer]) -> "RulesetSource":
        return _resolved(self.reference, layers, self.files, [])

    def parent(self) -> "RulesetSource | None":
        """What a variant extends, or for a combination the game itself. None for no variant."""
        inherited = self.layers[: 1 if self.layers[-1].combines else -1]
        if not inherited:
            return None
        return _resolved(inherited[-1].rules.span.file.name, inherited, self.files, [])


def read_ruleset(reference: str | os.PathLike[str], files: Files | None = None) -> RulesetSource:
    """Reads a bundled ruleset or a file. Raises only where nothing can be checked further."""
    files = files or Files()
    return _read(os.fspath(reference), files.open_first(reference), files)


def read_without_cards(reference: str, files: Files) -> RulesetSource:
    """Reads a ruleset quickly, for its names and types alone. Its diagnostics mean nothing."""
    layers = read_layers(files.open_first(reference), files, [], OF_A_FILE)

    for place, layer in enumerate(layers):
        rules = with_each_part(layer.rules, "cards", lambda _, kind: without(kind, *_CARD_ROWS))
        layers[place] = layer._replace(rules=rules)
    return _resolved(reference, layers, files, [])


def read_resolved(text: str, name: str) -> RulesetSource:
    """Reads what `to_yaml` wrote for a saved game or a worker. It may be larger than a file."""
    # Only aliases give more parts than characters, and they get no more room than in a file.
    nodes = min(_RESOLVED.nodes, max(limits.YAML_NODES, len(text)))
    file = SourceFile(name, normalised(text))
    source = _read(name, file, Files(), _RESOLVED._replace(nodes=nodes))
    return replace(source, is_of_version_1=text.endswith(f"\n{VERSION_1_MARK}"))


def _read(
    reference: str, file: SourceFile, files: Files, bounds: Bounds = OF_A_FILE
) -> RulesetSource:
    found: list[Diagnostic] = []
    try:
        layers = read_layers(file, files, found, bounds)
    except RulesetError as error:
        raise RulesetError(found + error.diagnostics) from None
    return _resolved(reference, layers, files, found)


def _resolved(
    reference: str, layers: list[Layer], files: Files, found: list[Diagnostic]
) -> RulesetSource:
    check, merge = SchemaCheck(found), Merge(found)
    sheets, flow = RulesetSheets(files, found), FlowChanges()

    def checked(rules: Node, inherited: Node) -> Mapping:
        mended = check.mended(rules, shape("ruleset"))
        assert isinstance(mended, Mapping)
        return sheets.in_tables(with_long_rows(mended, found), inherited)

    # Each file is checked before the next is applied, so that no variant is blamed for its parent.
    tree = checked(layers[0].rules, Absent(layers[0].rules.span))
    for key, _ in (pair for _, action in tree["actions"].pairs() for pair in action.pairs()):
        if key.text == "beside":
            message = '"beside" is for variants: here, name the action in the step that offers it'
            found.append(BAD_CHANGE.at(key.span, message))
    for layer in layers[1:]:
        check.trust(tree)
        changed = checked(merge.node(tree, layer.rules, shape("ruleset")), tree)
        tree = flow.applied(tree, changed, layer.rules.span.file)
    # Its place is the ruleset's own file, which tells what is inherited from what is not.
    tree = Mapping(layers[-1].rules.span, tree.entries)
    tree = flow.applied_to_cards(sheets.in_cards(tree), found)
    tree = with_checked_cells(with_ordered_steps(without_sheet_keys(tree)), found)
    return RulesetSource(reference, tree, in_order(found), layers, files)


def read_examples(layers: list[Layer], files: Files) -> tuple[Node, list[Diagnostic]]:
    """Gathers the examples of a ruleset and of all that it extends."""
    found: list[Diagnostic] = []
    check, merge = SchemaCheck(found), Merge(found, needs_add=False)
    nothing = Mapping(layers[-1].rules.span, {})
    examples: Node = nothing
    is_complete = True
    for layer in layers:
        if layer.examples.word() == "remove":
            examples, is_complete = nothing, True
            continue
        own = _own_examples(layer.examples, files, found)
        if isinstance(own, Broken):
            is_complete = False
        # Changes to examples that could not be read would only give false findings.
        elif isinstance(own, Mapping) and is_complete:
            if layer is not layers[0] and not layer.replaces_examples:
                own = merge.node(examples, own, shape("examples"))
            check.trust(examples)
            examples = check.mended(own, shape("examples"))
    return examples, in_order(found)


def _own_examples(written: Node, files: Files, found: list[Diagnostic]) -> Node:
    if isinstance(written, Scalar) and not is_blank(written):
        try:
            file = files.open_beside(written)
            found += encoding_guess(file)
            written = parse_yaml(file, found)
        except RulesetError as error:
            found += error.diagnostics
            return Broken(written.span)
    if not written or is_blank(written) or isinstance(written, Mapping | Broken):
        return written
    message = "examples need a name and a colon each, without a dash"
    found.append(WRONG_SHAPE.at(first_line(written), message))
    return Broken(written.span)

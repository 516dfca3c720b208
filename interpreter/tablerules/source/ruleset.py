"""Reads a ruleset with everything that it names."""

import os
from dataclasses import dataclass

from tablerules.diagnostics.catalogue import reading
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import SourceFile
from tablerules.source.card_lists import with_card_files, with_long_rows
from tablerules.source.decoding import normalised
from tablerules.source.editing import without
from tablerules.source.files import Files
from tablerules.source.tree import Mapping, Node, Scalar
from tablerules.source.yaml_tree import parse_yaml


@dataclass(frozen=True)
class RulesetSource:
    reference: str
    tree: Mapping
    diagnostics: list[Diagnostic]
    _files: Files
    _examples: Node

    def examples(self) -> tuple[Node, list[Diagnostic]]:
        found: list[Diagnostic] = []
        if isinstance(self._examples, Scalar):
            return parse_yaml(self._files.open_beside(self._examples), found), found
        return self._examples, found


def read_ruleset(reference: str | os.PathLike[str]) -> RulesetSource:
    files = Files()
    return _read(os.fspath(reference), files.open_first(reference), files)


def read_ruleset_text(text: str, name: str) -> RulesetSource:
    return _read(name, SourceFile(name, normalised(text)), Files())


def _read(reference: str, file: SourceFile, files: Files) -> RulesetSource:
    found: list[Diagnostic] = []
    root = parse_yaml(file, found)
    if not isinstance(root, Mapping):
        raise RulesetError([reading.WRONG_SHAPE.at(root.span, "this is not a ruleset")])
    tree = with_card_files(with_long_rows(without(root, "examples"), found), files, found)
    return RulesetSource(reference, tree, found, files, root["examples"])

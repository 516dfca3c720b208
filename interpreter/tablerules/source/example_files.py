"""Gathers the examples of a ruleset and of all that it extends."""

from tablerules.diagnostics.catalogue import WRONG_SHAPE
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, in_order
from tablerules.source.encodings import encoding_guess
from tablerules.source.files import Files
from tablerules.source.schema.messages import first_line
from tablerules.source.schema.shapes import shape
from tablerules.source.schema.tree_check import SchemaCheck
from tablerules.source.tree import Broken, Mapping, Node, Scalar
from tablerules.source.variants.layers import Layer
from tablerules.source.variants.merge import Merge
from tablerules.source.yaml.misreadings import is_blank
from tablerules.source.yaml.tree_builder import parse_yaml


def read_examples(layers: list[Layer], files: Files) -> tuple[Node, list[Diagnostic]]:
    found: list[Diagnostic] = []
    check, merge = SchemaCheck(found), Merge(found, needs_add=False)
    nothing = Mapping(layers[-1].rules.span, {})
    examples: Node = nothing
    is_complete = True
    for layer in layers:
        if layer.examples.word() == "remove":
            examples, is_complete = nothing, True
            continue
        own = _own(layer.examples, files, found)
        if isinstance(own, Broken):
            is_complete = False
        # Changes to examples that could not be read would only give false findings.
        elif isinstance(own, Mapping) and is_complete:
            if layer is not layers[0] and not layer.replaces_examples:
                own = merge.node(examples, own, shape("examples"))
            check.trust(examples)
            examples = check.mended(own, shape("examples"))
    return examples, in_order(found)


def _own(written: Node, files: Files, found: list[Diagnostic]) -> Node:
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

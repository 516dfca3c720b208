"""Finds the parts of a term that make a list, whose room may be given back afterwards."""

from tablerules.compiler.wasm.passes.nodes import Lookup, Operator
from tablerules.fast.image import part_types
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Term

_AT_HAND = (
    *(ir.Constant, ir.LocalValue, ir.VariableValue, ir.Contents, ir.Column, ir.Field, ir.Part),
    *(ir.Paid, ir.Charged, ir.Present, ir.Let, ir.Keeping, ir.Conditional, Lookup, Operator),
)
_UNMADE = (*_AT_HAND, ir.Query, ir.Range, ir.EachZone, ir.Faces)


def new_lists(term: Term) -> list[Term]:
    """A list that a loop only goes through is never made."""
    found, waiting = [], [(term, False)]
    while waiting:
        term, is_gone_through = waiting.pop()
        is_made = not isinstance(term, _UNMADE if is_gone_through else _AT_HAND)
        if is_made and part_types(term.type):
            found.append(term)
        through = None
        if isinstance(term, ir.Query | ir.Sum):
            through = term.parts[0]
        elif isinstance(term, ir.Count | ir.Exists | ir.First) and ir.streams(term.items):
            through = term.items
        elif is_gone_through and isinstance(term, ir.Let | ir.Keeping) and ir.streams(term):
            through = term.body
        waiting += [(part, part is through) for part in term.parts]
    return found

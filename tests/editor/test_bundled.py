"""The server on the bundled rulesets, which between them use the whole language."""

import pytest

from editor.cut_offs import try_cuts
from playing import BUNDLED, OF_EACH_KIND
from tablerules.editor.analysis import Analysis
from tablerules.editor.symbol_index import SymbolIndex
from tablerules.language.syntax.parser import parse
from tablerules.source.bundled import bundled_rulesets


@pytest.mark.parametrize("name", OF_EACH_KIND)
def test_a_ruleset_that_is_cut_off_anywhere_gets_answers(editor, name):
    assert try_cuts(editor, name, 2)["cuts"] == 2


def names_in(syntax):
    yield from [syntax] * (syntax.kind == "name")
    for part in syntax.parts:
        yield from names_in(part)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_declared_name_in_an_expression_is_traced(name):
    analysis = Analysis(bundled_rulesets()[name].resolve(), {})
    table = SymbolIndex(analysis).table
    traced = {one.span for one in table.occurrences()}
    declared = {one.name for one in table.symbols.values()}
    lost = [
        f"{span}: {word.text}"
        for scope, *parsed in analysis.log.texts
        for word in names_in(parse(*parsed))
        if word.text in declared and (span := scope.span(word)) not in traced
        if span.text == word.text and (parsed[1], word.text) != ("column_type", "text")
    ]
    assert lost == []

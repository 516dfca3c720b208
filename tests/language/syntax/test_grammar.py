from tablerules.language.syntax.parser import build_parser


def test_the_grammar_has_no_conflict_that_lark_would_settle_silently():
    assert build_parser(strict=True).parse("a and b", start="expression").data == "both"

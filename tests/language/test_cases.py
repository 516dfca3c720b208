import re

import pytest
import yaml

from language.cases import HERE, cases_in, with_prelude
from playing import game_from, play_out
from tablerules import RulesetError
from tablerules.checks.examples import Examples
from tablerules.checks.expectations import check_expectations
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import whole
from tablerules.language.builtins import BY_NAME
from tablerules.source.data import tree_from_data
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.tree import Mapping, Scalar


@pytest.mark.parametrize("text", cases_in("mistakes"))
def test_each_mistake_is_reported_once_in_its_place(text):
    """`# code at «marked text»: words` stands on the line. A missing or surplus finding fails."""
    expected = [
        (number, *found)
        for number, line in enumerate(text.split("\n"), 1)
        for found in re.findall(r"# ([a-z-]+) at «(.*?)»: ([^#]*[^# ])", line)
    ]
    with pytest.raises(RulesetError) as raised:
        play_out(game_from(text).start(seed=0), 0)
    found = raised.value.diagnostics
    wanted = {(line, code) for line, code, _, _ in expected}
    found = [one for one in found if one.severity == "error" or (one.line, one.code) in wanted]
    assert [(one.line, one.code, one.span.text.split("\n")[0].strip()) for one in found] == [
        case[:3] for case in expected
    ], str(raised.value)
    for one, (*_, words) in zip(found, expected, strict=True):
        assert words in " ".join([one.message, *one.hints])


@pytest.mark.parametrize("text", cases_in("behaviour"))
def test_behaviour(text):
    examples = Examples(read_resolved(text, "case.yaml"))
    results = list(examples.run_all())
    assert results and not examples.diagnostics
    assert [str(failure) for result in results for failure in result.failures] == []


CASES = [HERE / "behaviour" / f"{name}.cases" for name in ("decisions", "changing_cards", "ahead")]
VALUES = [
    line.split(" => ")
    for line in (HERE / "values.txt").read_text(encoding="utf-8").split("\n")
    if line and not line.startswith("#")
]


@pytest.fixture(scope="module")
def table():
    text = with_prelude((HERE / "values.yaml").read_text(encoding="utf-8"))
    compiled = Compiled(read_resolved(text, "values.yaml"))
    return compiled, compiled.game.start(seed=0)


def failures(table, question, answer):
    key = Scalar(whole("values.txt", question), question)
    expected = tree_from_data(yaml.load(answer, yaml.BaseLoader), "answer")
    return check_expectations(*table, Mapping(key.span, {question: (key, expected)}))


@pytest.mark.parametrize(("question", "answer"), VALUES)
def test_value(table, question, answer):
    if answer.startswith("error "):
        assert [f"error {one.code}" for one in failures(table, question, "x")] == [answer]
    else:
        assert list(map(str, failures(table, question, answer))) == []


def test_a_wrong_expectation_shows_expected_beside_actual(table):
    [failure] = failures(table, "1..2", "[1, 3]")
    assert failure.failure.hints == ("expected: [1, 3]", "actual:   [1, 2]")


def test_an_authors_name_wins_over_a_built_in():
    game = game_from("functions: {abs(n): 42}\nplay: say Hi\nscoring: {points: abs(-1)}")
    assert game.start(0).scores == [42, 42]


def test_every_built_in_has_a_case():
    text = "".join(path.read_text(encoding="utf-8") for path in (HERE / "values.txt", *CASES))
    assert [name for name in BY_NAME if not re.search(rf"\b{name}\(", text)] == []

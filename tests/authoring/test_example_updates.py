"""`test` on a variant that outdates inherited examples, and `--update`."""

import difflib
from pathlib import Path

import pytest

from commands import run

pytestmark = pytest.mark.usefixtures("folder")

BASE = """\
name: Count
players: {min: 2, max: 3}
options: {step: {default: 1}}
variables: {total: {start: 0}}
play: {turns: clockwise, do: {choose: [raise, stop]}}
actions:
  raise: {require: {low: {that: total < 9, reason: At most 9}}, do: total += step}
  stop: {do: end game}
scoring: {all: total}
examples:
  it starts at nothing: {expect: {total: 0}}
  a raise counts: {moves: [raise], expect: {total: 1, scores: [1, 1]}}
  on the way: {moves: [raise, {expect: {total: 1}}, raise, {expect: {total: 2}}]}
  three can play: {players: 3, expect: {count(players): 3}}
  too high: {position: {variables: {total: 9}}, moves: [{refused: raise, because: most 9}]}
"""
TWO = "extends: base.yaml\noptions: {step: {default: 2}}\n"


@pytest.fixture(autouse=True)
def base(folder):
    Path("base.yaml").write_text(BASE)


def tried(text, *flags):
    Path("mine.yaml").write_text(text)
    return run("test", "mine.yaml", *flags)


def is_only_added_to(before, after):
    rest = iter(after)
    return all(one in rest for one in before)


def test_outdated_examples_are_told_from_failures_and_nothing_is_written():
    text = TWO + "examples:\n  my own: {expect: {total: 5}}\n"
    ran = tried(text)
    assert "  old   a raise counts\n          total: was 1, is now 2\n" in ran.out
    assert "  FAIL  my own" in ran.out
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "3 passed, 1 failed, 2 outdated")
    assert Path("mine.yaml").read_text() == text


@pytest.mark.parametrize(
    "change",
    [
        "actions: {raise: {after: total = 1 / (total - 1)}}",
        "examples: {a raise counts: {expect: {total: 7}}}",
    ],
)
def test_a_fault_or_a_claim_of_the_variant_is_its_own_failure(change):
    text = f"extends: base.yaml\n{change}\n"
    ran = tried(text, "--update")
    assert ran.status == 1
    assert "  FAIL  a raise counts" in ran.out
    assert Path("mine.yaml").read_text() == text


def test_what_fails_in_the_parent_too_is_not_outdated():
    Path("base.yaml").write_text(BASE.replace("{expect: {total: 0}}", "{expect: {total: 4}}"))
    assert "  FAIL  it starts at nothing" in tried(TWO).out


def test_a_combination_outdates_an_example_of_one_of_its_variants():
    Path("a.yaml").write_text("extends: base.yaml\nexamples: {of a: {expect: {step: 1}}}")
    Path("b.yaml").write_text(TWO)
    assert "  old   of a" in tried("extends: [a.yaml, b.yaml]").out


def test_new_results_are_shown_and_written_and_can_be_outdated_again():
    ran = tried(TWO, "--update")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "3 passed, 0 failed, 2 updated")
    assert "+       total: 2  # updated from 1\n" in ran.out.partition("Wrote mine.yaml.")[0]
    first = Path("mine.yaml").read_text()
    assert run("test", "mine.yaml").out.endswith("5 passed, 0 failed\n")
    assert tried(first.replace("default: 2", "default: 3"), "--update").status == 0
    again = Path("mine.yaml").read_text()
    assert "scores: [3, 3]  # updated from [1, 1]" in again
    assert len(again.splitlines()) == len(first.splitlines())
    assert run("test", "mine.yaml").status == 0


def test_a_result_without_its_comment_is_the_authors():
    tried(TWO, "--update")
    text = Path("mine.yaml").read_text().replace("# updated from 1", "")
    assert "  FAIL  a raise counts" in tried(text.replace("default: 2", "default: 3")).out


def test_an_example_that_cannot_be_played_is_removed_with_its_reason():
    reason = "actions: {raise: {require: {low: {reason: Enough}}}}"
    ran = tried(f"extends: base.yaml\nplayers: {{max: 2}}\n{reason}\n", "--update")
    assert ran.out.endswith("3 passed, 0 failed, 1 updated, 1 removed\n")
    text = Path("mine.yaml").read_text()
    assert "  three can play: remove  # this game is for 2 players, not 3\n" in text
    assert "Enough" in text.partition("too high")[2]


def test_the_authors_lines_are_not_given_up_to_remove_an_example():
    text = "extends: base.yaml\nplayers: {max: 2}\nexamples:\n  three can play: {text: Mine}\n"
    ran = tried(text, "--update")
    assert ran.status == 1
    assert "mend or remove it" in ran.out
    assert Path("mine.yaml").read_text() == text


@pytest.mark.parametrize(
    "examples",
    [
        "# the end",
        "examples:  # later\nname: Cafe\u0301 \U0001f0a1\n",
        "examples: {}",
        "examples: {a raise counts: {text: Mine}, other: {expect: {step: 2}}}  # short\n",
        "examples:\n    a raise counts:\n        text: >\n          Mine\n    # more\n\nname: A\n",
        "examples:\n  a raise counts:\n    expect:\n      step: 2  # mine\n",
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_nothing_of_the_file_is_lost(examples, encoding, end):
    path, before = Path("mine.yaml"), f"# Mine\n{TWO}{examples}".replace("\n", end)
    path.write_bytes(before.encode(encoding))
    path.chmod(0o640)
    assert run("test", path, "--update").status == 0
    after = path.read_bytes().decode(encoding)
    assert path.read_bytes() == after.encode(encoding)
    assert is_only_added_to(before, after), list(difflib.ndiff([before], [after]))
    assert after.count("\n") == after.count(end)
    assert path.stat().st_mode & 0o777 == 0o640
    assert run("test", path).status == 0


@pytest.mark.parametrize("own", ["", "# None yet\n", "my own: {expect: {step: 2}}\n"])
def test_results_go_to_the_variants_file_of_examples(own):
    Path("mine.examples.yaml").write_text(own)
    text = f"{TWO}examples: mine.examples.yaml\n"
    assert tried(text, "--update").status == 0
    assert Path("mine.yaml").read_text() == text
    assert Path("base.yaml").read_text() == BASE
    assert Path("mine.examples.yaml").read_text().startswith(own)
    assert run("test", "mine.yaml").status == 0


def test_a_file_that_would_not_read_as_meant_is_left_alone():
    text = (
        f"{TWO}examples:\n  a raise counts: &same {{text: Mine}}\n  it starts at nothing: *same\n"
    )
    ran = tried(text, "--update")
    assert ran.status == 1
    assert "nothing was written" in ran.err
    assert Path("mine.yaml").read_text() == text


def test_a_two_line_variant_of_a_bundled_game():
    assert tried("extends: limits\noptions: {penalty: {default: 3}}\n", "--update").status == 0
    assert "scores: [1, -3]  # updated from [1, -2]" in Path("mine.yaml").read_text()

"""What a variant can change, and what it is told when it cannot."""

import pytest

from source.helpers import EVERY_KEY, findings, game, only_finding, words, write
from tablerules.diagnostics import limits
from tablerules.source import bundled
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_ruleset

DRAW = "move top(deck, n) to me.hand"
DEAL = {"for": "me in players", "do": "draw(hand_size)"}
FOLLOW = {"if": "ready", "that": "card.suit == trump", "after": "ready", "reason": "Follow suit"}
ROLE = "tables: {role: {rows: {%s}}}"
CARD = "cards: {card: {%s}}"
BID = "actions: {bid: {%s}}"


@pytest.fixture
def variant(tmp_path):
    write(tmp_path, "base.yaml", EVERY_KEY)
    return lambda text, name="variant.yaml", of="base.yaml": write(
        tmp_path, name, f"extends: {of}\n{text}"
    )


def at(node, path):
    for key in path.split("/"):
        node = node.each()[int(key)] if key.lstrip("-").isdigit() else node[key]
    return to_data(node)


@pytest.mark.parametrize(
    ("change", "path", "result"),
    [
        ("name: Other", "name", "Other"),
        ("teams: remove", "teams", None),
        ("players: 3", "players", "3"),
        ("players: {max: 8}", "players", {"min": "2", "max": "8", "default": "3"}),
        ("options: {trump: {default: blue}}", "options/trump", {"default": "blue", "type": "suit"}),
        ("options: {replace trump: {default: blue}}", "options/trump", {"default": "blue"}),
        ("options: {add fast: {default: no}}", "options/fast", {"default": "no"}),
        ("enums: {suit: [green]}", "enums/suit", ["green"]),
        ("enums: {add suit: [green]}", "enums/suit", ["red", "blue", "green"]),
        ("enums: {add size: [big]}", "enums/size", ["big"]),
        ("zones: {deck: {capacity: remove}}", "zones/deck/capacity", None),
        ("zones: {deck: {quiet: true}}", "zones/deck/quiet", "true"),
        ("zones: {grid: remove}", "zones/grid", None),
        ("functions: {taken: 0}", "functions/taken(p)", {"is": "0", "text": "Cards taken"}),
        ("functions: {ready: {text: T}}", "functions/ready", {"is": "pot > 0", "text": "T"}),
        ("scoring: {held: {text: T}}", "scoring/held", {"points": "count(me.hand)", "text": "T"}),
        ("scoring: {suits: 2}", "scoring/suits/for", "s in suit"),
        ("procedures: {draw: a}", "procedures/draw(n)", "a"),
        ("procedures: {draw( n ): a}", "procedures/draw(n)", "a"),
        ("procedures: {replace draw: a}", "procedures/draw(n)", "a"),
        ("procedures: {replace draw(k): a}", "procedures/draw(k)", "a"),
        ("procedures: {replace draw(): a}", "procedures/draw", "a"),
        ("procedures: {draw: {before: a, after: [b]}}", "procedures/draw(n)/do", ["a", DRAW, "b"]),
        ("procedures: {settle: [a]}", "procedures/settle", {"text": "Pay out.", "do": ["a"]}),
        ("procedures: {settle: {may: a}}", "procedures/settle/do", [{"may": "a"}]),
        ("procedures: {deal: {after: a}}", "procedures/deal/do", [DEAL, "a"]),
        ("procedures: {deal: {repeat: 2, do: a}}", "procedures/deal", [{"repeat": "2", "do": "a"}]),
        ("setup: {text: T, after: a}", "setup", {"do": ["deal", "a"], "text": "T"}),
        ("setup: {after: b, do: a}", "setup/do", ["a", "b"]),
        ("triggers: {tax: {before: a}}", "triggers/tax/do", ["a", "pot -= 1"]),
        ("actions: {pass: {after: a}}", "actions/pass", {"do": ["a"]}),
        ("actions: {pass: {require: {add late: a}}}", "actions/pass/require", {"late": "a"}),
        (BID % "require: {rich: remove}", "actions/bid/require", {"follow": FOLLOW}),
        (BID % "require: {follow: a}", "actions/bid/require/follow", FOLLOW | {"that": "a"}),
        (BID % "require: {rich: {reason: R}}", "actions/bid/require/rich/that", "pot < 9"),
        (BID % "with: {add n: 1..3}", "actions/bid/with", {"card": "me.hand", "n": "1..3"}),
        (ROLE % "baker: {points: 4}", "tables/role/rows/baker/points", "4"),
        (ROLE % "baker: {greet: a}", "tables/role/rows/baker/greet", "a"),
        (ROLE % "baker: {effect: remove, tags: remove}", "tables/role/rows/baker", {"cost": "2"}),
        (ROLE % "baker: {add tags: [red]}", "tables/role/rows/baker/tags", ["blue", "red"]),
        (ROLE % "smith: {add tags: [blue]}", "tables/role/rows/smith/tags", ["red", "blue"]),
        (ROLE % "smith: {effect: {may: a}}", "tables/role/rows/smith/effect", {"may": "a"}),
        (ROLE % "baker: {effect: {after: a}}", "tables/role/rows/baker/effect", ["draw(1)", "a"]),
        (ROLE % "add cook: {cost: 1}", "tables/role/rows/cook", {"cost": "1"}),
        ("tables: {role: {columns: {effect: remove}}}", "tables/role/rows/smith", {"cost": "3"}),
        (
            "tables: {role: {rows: {smith: {age: 9}}, columns: {add age: number or none}}}",
            "tables/role/rows/smith/age",
            "9",
        ),
        (CARD % "without: a", "cards/card/without", ["worth > 5", "a"]),
        (CARD % "replace without: a", "cards/card/without", ["a"]),
        (CARD % "change: {where: a, set: {worth: 1}}", "cards/card/change/1/where", "a"),
        (CARD % "list: [[red, 9]]", "cards/card/list", [{"suit": "red", "worth": "9"}]),
        (CARD % "add list: [[red, 9]]", "cards/card/list/3", {"suit": "red", "worth": "9"}),
        (CARD % "columns: [worth], add list: [[9]]", "cards/card/list/3", {"worth": "9"}),
        (CARD % "columns: [worth]", "cards/card/list/0", {"suit": "red", "worth": "1"}),
        (CARD % "fields: {suit: {default: red}}", "cards/card/fields/suit/type", "suit"),
    ],
)
def test_a_change(variant, change, path, result):
    source = read_ruleset(variant(change))
    assert source.diagnostics == []
    assert at(source.tree, path) == result


@pytest.mark.parametrize(
    ("marked", "code", "says"),
    [
        ("actions: {§bdi: {after: a}}", "unknown-part", 'did you mean "bid"?'),
        ("actions: {§fold: {do: a}}", "unknown-part", 'write "add fold"'),
        ("actions: {replace §fold: {do: a}}", "unknown-part", 'no action called "fold"'),
        ("actions: {§fold: remove}", "unknown-part", "to remove"),
        ("actions: {§remove bid: yes}", "unknown-part", '"bid: remove"'),
        ("actions: {§ad fold: {do: a}}", "unknown-part", 'did you mean "add fold"?'),
        ("actions: {add §bid: {do: a}}", "part-exists", "base.yaml:"),
        ("add §zones: {box: {holds: card}}", "part-exists", '"add" before each new name'),
        ("add §play: [a]", "part-exists", '"after"'),
        ("zones: {hand: {§capacity: remove}}", "unknown-part", "to remove"),
        ("zones: {hand: {§holds: remove}}", "bad-change", "needed"),
        ("zones: {hand: {§after: a}}", "bad-change", "an action"),
        ("zones: {add §box: {holds: card}}", "missing-key", "seen_by"),
        ("zones: {§hand: }", "missing-value", '"hand: remove"'),
        ("§actoins: {add fold: {do: a}}", "unknown-key", 'did you mean "actions"?'),
        (BID % "§afetr: a", "unknown-key", 'did you mean "after"?'),
        (BID % "§after: ", "bad-change", "needs the steps"),
        (BID % "after: [{§if: a}]", "missing-key", '"then"'),
        ("play: {§afetr: a}", "unknown-key", 'did you mean "after"?'),
        ("play: {§fro: a in b, do: c}", "unknown-key", 'did you mean "for"?'),
        ("procedures: {§draw(k): a}", "bad-change", '"replace draw(k)"'),
        ("procedures: {settle: {after: {§else if: a, then: b}}}", "bad-change", "else if"),
        ("options: {hand_size: §8}", "wrong-shape", "{default: 8}"),
        (ROLE % "baker: {§cots: 1}", "unknown-key", 'did you mean "cost"?'),
        ("examples: {§pasing: remove}", "unknown-part", 'did you mean "passing"?'),
    ],
)
def test_a_mistake_is_one_finding_in_the_variant(variant, marked, code, says):
    found = only_finding(variant(marked.replace("§", "")))
    assert (found.code, found.line, found.column) == (code, 2, marked.index("§") + 1), str(found)
    assert found.file.endswith("variant.yaml")
    assert says in words(found)


def test_a_mistake_in_the_parent_is_reported_there_alone(variant, tmp_path):
    write(tmp_path, "base.yaml", EVERY_KEY.replace("\nactions:", "\nactoins:"))
    assert only_finding(variant(BID % "after: a")).file.endswith("base.yaml")


def test_a_misspelt_extends_is_still_followed(variant, tmp_path):
    found = only_finding(write(tmp_path, "other.yaml", "extend: base.yaml\nplay: {after: a}"))
    assert found.hints == ('did you mean "extends"?',)


def test_a_number_of_players_merges_with_a_range(variant):
    variant("players: 4", "four.yaml")
    tree = read_ruleset(variant("players: {max: 6}", of="four.yaml")).tree
    assert at(tree, "players") == {"min": "4", "max": "6"}


def test_combined_variants_apply_once_each_from_left_to_right(variant):
    variant("setup: {after: shared}", "shared.yaml")
    variant("setup: {after: left}", "left.yaml", of="shared.yaml")
    variant("setup: {after: right}", "deeper/right.yaml", of="../shared.yaml")
    source = read_ruleset(variant("setup: {after: own}", of="[left.yaml, deeper/right.yaml]"))
    assert at(source.tree, "setup/do") == ["deal", "shared", "left", "right", "own"]
    assert at(source.parent().tree, "setup") == "deal"
    assert "extends" not in source.tree


def test_a_base_has_no_parent(variant, tmp_path):
    assert read_ruleset(tmp_path / "base.yaml").parent() is None


def test_different_games_cannot_be_combined(variant, tmp_path):
    write(tmp_path, "other.yaml", game(""))
    variant("", "of-other.yaml", of="other.yaml")
    found = only_finding(variant("", of="[base.yaml, of-other.yaml]"))
    assert (found.code, found.span.text) == ("different-bases", "of-other.yaml")


def test_a_cycle_is_an_error(variant):
    variant("", "other.yaml", of="variant.yaml")
    assert only_finding(variant("", of="other.yaml")).code == "extends-cycle"


def test_the_number_of_files_is_bounded(variant, tmp_path):
    write(tmp_path, "1.yaml", game(""))
    numbers = range(1, limits.EXTENDED_FILES + 1)
    *_, most, too_many = [variant("", f"{n + 1}.yaml", of=f"{n}.yaml") for n in numbers]
    assert findings(most) == []
    assert only_finding(too_many).code == "input-too-large"


def test_a_bundled_game_brings_its_own_files(variant, tmp_path, monkeypatch):
    folder = tmp_path / "data" / "rulesets"
    write(folder, "market.yaml", game("examples: market.examples.yaml"))
    write(folder, "market.examples.yaml", "first: {seed: 1}")
    monkeypatch.setattr(bundled, "DATA", folder.parent)
    source = read_ruleset(variant("", "mine/variant.yaml", of="market"))
    assert to_data(source.examples()[0]) == {"first": {"seed": "1"}}
    assert read_ruleset("market").reference == "market"
    assert only_finding(variant("", of="markte")).hints == ('did you mean "market"?',)


def test_examples_are_inherited_changed_added_and_dropped(variant, tmp_path):
    own = "passing: remove\na bid raises the pot: {expect: {pot: 3}}\nadd a card: {seed: 1}"
    write(tmp_path, "own.yaml", own)
    source = read_ruleset(variant("examples: own.yaml"))
    examples, found = source.examples()
    assert found == []
    assert "examples" not in source.tree
    assert list(to_data(examples)) == ["a bid raises the pot", "add a card"]
    assert at(examples, "a bid raises the pot/expect") == {"pot": "3", "count(deck)": "0"}


@pytest.mark.parametrize(
    ("change", "names"), [("examples: remove", []), ("replace examples: {new: {}}", ["new"])]
)
def test_all_inherited_examples_can_be_dropped(variant, change, names):
    assert list(to_data(read_ruleset(variant(change)).examples()[0])) == names


def test_a_missing_file_of_examples_does_not_hinder_play(variant):
    source = read_ruleset(variant("examples: lost.yaml"))
    assert source.diagnostics == []
    assert [found.code for found in source.examples()[1]] == ["unreadable-file"]

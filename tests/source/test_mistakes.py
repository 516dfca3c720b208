"""Each mistake gives one finding, at the place marked `§`, with the words that mend it."""

import pytest

from source.helpers import findings, game, only_finding, words
from tablerules.diagnostics import limits
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import SourceFile
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.tree import Broken
from tablerules.source.yaml.tree_builder import parse_yaml

YAML = [
    ("text: a\n§text: b", "duplicate-key", "lines 1 and 2"),
    ("functions: {k: §max(a, b)}", "split-at-comma", '"max(a, b)"'),
    ("functions: {k: §f(a, g(b, c), d), j: 1}", "split-at-comma", '"f(a, g(b, c), d)"'),
    ("functions: {§f(a, b): 1}", "split-at-comma", '"f(a, b)"'),
    ("play: [§max(a, b), c]", "split-at-comma", '"max(a, b)"'),
    ("rulings: {a: Not yet, §so wait}", "split-at-comma", '"Not yet, so wait"'),
    ("zones: {a: {holds: card, §seen_by nobody}}", "split-at-comma", "needs a colon"),
    ("players: {min: 2, §max:6}", "yaml-syntax", "write max: 6"),
    ("play:\n  - §f(x: 1)", "needs-quotes", "colon"),
    ('play:\n  - §say "a: b"', "needs-quotes", "'say \"a: b\"'"),
    ("play:\n  - §say “a: b”", "needs-quotes", "quotes"),
    ("play: say Look§: out", "needs-quotes", '"say Look: out"'),
    ("text: Seat §#1 starts", "cut-text", "comment"),
    ("rulings:\n  ties: The §#one seat wins", "cut-text", "comment"),
    ("text: §&more to come", "cut-text", "anchor"),
    ("text: §*Important", "needs-quotes", "quotes"),
    ("text: §*Very* good", "needs-quotes", '"*Very* good"'),
    ("teams: §! done", "yaml-tag", "`not`"),
    ("teams: §!done", "yaml-tag", "`not`"),
    ("teams: §!(a) and b", "yaml-tag", "`not`"),
    ("teams: §!!python/object:os.system x", "yaml-tag", "`!`"),
    ("teams: §[c for c in h]", "wrong-shape", "without square brackets"),
    ('teams: §"a" == b', "needs-quotes", "'\"a\" == b'"),
    ("text: §{p} wins", "needs-quotes", "$p"),
    ("text: §{rank} of {suit}", "needs-quotes", "$rank"),
    ("text: §{colour}", "wrong-shape", "$colour"),
    ("text: §[draft] rules", "needs-quotes", '"[draft] rules"'),
    ("§```yaml\nteams: 2\n```", "yaml-syntax", "delete it"),
    ("text: §@home", "needs-quotes", '"@home"'),
    ("text: §> 3 cards", "needs-quotes", '"> 3 cards"'),
    ("functions: {k: h§[0]}", "needs-quotes", "`[`"),
    ("rulings: {k: Why§? Because}", "needs-quotes", "`?`"),
    ("rulings:\n  §- Ruling: some prose", "wrong-shape", "leave out the dash"),
    ("text:\n  §Note: some prose", "wrong-shape", '"Note: some prose"'),
    ("colours:\n  red: §#c00", "needs-quotes", '"#c00"'),
    ("colours: {red: §#c00}", "needs-quotes", "comment"),
    ("play:\n§\t- a", "odd-character", "a tab"),
    ("teams:§\t2", "odd-character", "a tab"),
    ("teams:§\u00a02", "odd-character", "non-breaking space"),
    ("play:\n§\u00a0\u00a0- a", "odd-character", "non-breaking space"),
    ("play:\n  -§\u00a0a", "odd-character", "non-breaking space"),
    ("players: {min: 2,§\u00a0max: 3}", "odd-character", "non-breaking space"),
    ("players: {min: 2, max:§\u00a03}", "odd-character", "non-breaking space"),
    ("te§\u200bams: 2", "odd-character", "zero width space"),
    ("§“teams”: 2", "odd-character", "curly quote"),
    ("text: §“a: b”", "odd-character", "curly quote"),
    ("winner: §“lowest”", "odd-character", "curly quote"),
    ("play:\n  - a\n  §– b", "odd-character", "plain dash"),
    ("text: a§\x1b[2J", "odd-character", "U+001B"),
    ('text: §"never closed', "yaml-syntax", "never closed"),
    ('text: §"open\nteams: "2"', "yaml-syntax", "never closed"),
    ('text: "C:\\§dir"', "yaml-syntax", "backslash"),
    ('text: "\\U§FFFFFFFF"', "yaml-syntax", "backslash"),
    ('text: §"\\ud800"', "yaml-syntax", "backslash"),
    ("players: §{min: 2, max: 3\nteams: 2", "yaml-syntax", "never closed"),
    ("players: {min: 2 max§: 3}", "yaml-syntax", "comma is missing"),
    ("text: a\n§teams 2", "yaml-syntax", "colon"),
    ("text: a\nteams§:2", "yaml-syntax", "space after"),
    ("zones:\n  §deck\n    holds: card", "yaml-syntax", "colon"),
    ("play:\n  - a\n  §-b", "yaml-syntax", "space after"),
    ("play: §- a", "yaml-syntax", "next line"),
    ("play:\n  - if: a\n      §then: b", "yaml-syntax", "continues the value on line 2"),
    ("play:\n  - if: a\n   §then: b", "yaml-syntax", "indentation"),
    ("play:\n  - if: a\n  §then: b", "yaml-syntax", "same column"),
    ("text: a\n§---\nteams: 2", "several-documents", "second document"),
    ("play: &a [§*a]", "yaml-syntax", "inside the part"),
    ("§<<: 3", "yaml-syntax", "`<<`"),
    ("§[a]: 3", "yaml-syntax", "only a name"),
]
SCHEMA = [
    ("§zonse: {}", "unknown-key", 'did you mean "zones"?'),
    ("§exampels: {}", "unknown-key", 'did you mean "examples"?'),
    ("zones: {a: {holds: c, §seen: owner}}", "unknown-key", 'did you mean "seen_by"?'),
    ("zones: {a: {holds: c, §visible: owner}}", "unknown-key", '"seen_by", which it needs'),
    ("zones: {§a: {holds: c}}", "missing-key", "everyone, owner, others, nobody or top only"),
    ("zones: {a: {holds: c, seen_by: §ownre}}", "bad-setting", 'did you mean "owner"?'),
    ("zones: {a: {holds: c, seen_by: owner, quiet: §1}}", "bad-setting", "true or false"),
    ("§zones:", "missing-value", "nothing is written"),
    ("variables: {§a: {per: player}}", "missing-key", '"start" or "type"'),
    ("variables: {a: §0}", "wrong-shape", "{start: 0}"),
    ("scoring: §count(me.won)", "wrong-shape", "my_name: count(me.won)"),
    ("options: {a: §5}", "wrong-shape", "{default: 5}"),
    ("enums:\n  a: §b, c", "wrong-shape", "square brackets"),
    ("enums: {a: §[]}", "missing-value", "at least one"),
    ("colours: {a: §gren}", "bad-setting", 'did you mean "green"?'),
    ("colours: {a: §'#12'}", "wrong-shape", "hex code"),
    ("format: §2", "bad-setting", "must be 1"),
    ("format: §true", "bad-setting", "must be 1"),
    ("players: §2-6", "bad-setting", "{min: 2, max: 6}"),
    ("players: §0", "bad-setting", "at least 1"),
    ("players: §" + "9" * 5000, "bad-setting", "too large"),
    ("play:\n  - §if: a", "missing-key", '"then"'),
    ("play: {§race: a}", "missing-key", '"tie" and "limit"'),
    ("play: {if: a, §do: b}", "unknown-key", '"then"'),
    ("play: {if: a, §may: b}", "unknown-key", '"then"'),
    ("play: {§fro: a in b, do: c}", "unknown-key", 'did you mean "for"?'),
    ("play: {§txet: a, do: c}", "unknown-key", 'did you mean "text"?'),
    ("play: [{§elif: a, then: c}]", "unknown-key", 'did you mean "else if"?'),
    ("play:\n  - §if a > 3:\n    - b", "wrong-shape", '"if: a > 3"'),
    ("play:\n  - {if: a, then: b}\n  - §else: c", "wrong-shape", "leave out the dash"),
    ("play:\n  - §shuffle: deck", "unknown-key", "shuffle deck"),
    ("play:\n  - §[a]", "wrong-shape", "not a list"),
    ("play:\n  - a\n  §-", "missing-value", "nothing is written"),
    ("play: {do: a, §after: b}", "bad-change", "variant"),
    ("functions: {§add f: 1}", "bad-change", 'write just "f"'),
    ("zones: {a: §remove}", "bad-change", "variant"),
    ("tables: {t: {columns: {e: steps}, rows: {r: {e: [{§if: a}]}}}}", "missing-key", '"then"'),
    ("tables: {t: {columns: {e: {type: steps, default: {§if: a}}}, rows: {}}}", "missing-key", ""),
    ("tables: {t: {columns: {p: number formula}, rows: {r: {p: §[1]}}}}", "wrong-shape", ""),
    ("cards: {c: {§list: [[a], [b]]}}", "missing-key", '"columns"'),
    ("cards: {c: {columns: [a, b], list: [§[1]]}}", "card-list-row", "1 value, but needs 2"),
    ("cards: {c: {columns: [a, §a], list: [[1, 2]]}}", "card-list-header", "two columns"),
    ("extends: §{a: b}", "wrong-shape", "name or path"),
    ("examples: §[a]", "wrong-shape", "without a dash"),
    ("examples: {a: {moves: [{§refsued: b}]}}", "unknown-key", 'did you mean "refused"?'),
    ("examples: {a: {moves: [{§player 2: b}]}}", "unknown-key", 'did you mean "seat 2"?'),
    ("examples: {a: {moves: [§{seat 1: b, seat 2: c}]}}", "wrong-shape", "one `seat N:`"),
    ("examples: {a: {moves: [§{after_ms: 3}]}}", "wrong-shape", "one `seat N:`"),
]


@pytest.mark.parametrize(("marked", "code", "says"), YAML + SCHEMA, ids=lambda text: text[:40])
def test_one_finding_at_the_mistake(marked, code, says):
    found = only_finding(game(marked.replace("§", "")))
    assert (found.code, found.span.start) == (code, marked.index("§")), str(found)
    assert says in words(found)


@pytest.mark.parametrize("text", ["", "# only a comment", "- a\n- b", "just words"])
def test_a_file_without_keys_is_no_ruleset(text):
    assert only_finding(text).code == "wrong-shape"


def test_missing_keys_of_a_ruleset_are_one_finding():
    assert '"players", "play" and "scoring"' in only_finding("name: Game").message


def test_independent_mistakes_come_in_one_run_and_are_mended():
    text = "zonse:\n  a: {hlods: c, seen_by: all}\n  b: 3\nteams: ! x\nplay: {fi: a, then: [[b]]}"
    source = read_resolved(game(text), "game.yaml")
    assert [found.line for found in source.diagnostics] == [1, 2, 2, 3, 4, 5, 5]
    assert to_data(source.tree["zones"]) == {"a": {"holds": "c", "seen_by": None}, "b": None}
    assert to_data(source.tree["play"]) == {"if": "a", "then": [None]}
    assert isinstance(source.tree["teams"], Broken)


def test_every_line_indented_with_a_tab_is_named():
    assert [found.line for found in findings(game("play:\n\t- a\n\t- b"))] == [2, 3]


def test_steps_nested_to_the_limit_are_checked_and_deeper_ones_refused():
    def nested(depth):
        return game("play: " + "{repeat: 2, do: " * (depth - 2) + "{if: a}" + "}" * (depth - 2))

    assert only_finding(nested(limits.YAML_DEPTH)).code == "missing-key"
    assert only_finding(nested(limits.YAML_DEPTH + 1)).code == "input-too-large"


@pytest.mark.parametrize(
    "lines",
    [
        ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40))],
        ["a0: &a0 [x]", *(f"a{n + 1}: &a{n + 1} [*a{n}]" for n in range(100))],
        ["a: &a " + "x" * 10_000, "b: [" + "*a, " * 500 + "]"],
        ["# " + "x" * limits.FILE_BYTES],
    ],
    ids=["wide", "deep", "long text", "long file"],
)
def test_size_is_bounded_with_aliases_counted(lines):
    assert only_finding("\n".join(lines)).code == "input-too-large"


def test_aliases_may_expand_up_to_the_limit():
    def expanding_to(size):
        text = f"a: &a [{'x, ' * 999}]\nb: [{'*a, ' * (size // 1000 - 1)}]"
        return parse_yaml(SourceFile("game.yaml", text), [])

    assert expanding_to(limits.YAML_NODES - 1000)
    with pytest.raises(RulesetError, match="input-too-large"):
        expanding_to(limits.YAML_NODES + 1000)


@pytest.mark.parametrize("text", ["cards: {c: {from: cards.csv}}", "extends: other.yaml"])
def test_the_ruleset_of_a_saved_game_can_read_no_file(text):
    try:
        [found] = read_resolved(game(text), "saved").diagnostics
    except RulesetError as error:
        [found] = error.diagnostics
    assert found.code == "forbidden-file" and "stand alone" in found.message

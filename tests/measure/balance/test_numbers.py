from pathlib import Path
from random import Random

import pytest

from playing import DRAFTS, completed
from tablerules.authoring.balanced_variant import BalancedVariant
from tablerules.compiler.loader import Compiled
from tablerules.measure.arms import Seating, Treatment
from tablerules.measure.balance.numbers import Numbers, cells_of
from tablerules.measure.balance.probes import moved
from tablerules.measure.balance.varied import varied
from tablerules.measure.report.balance_reasons import Change
from tablerules.source.ruleset_source import read_ruleset

ODD = """
players: {min: 2, max: 3}
options:
  rounds: {default: 2 * count(players), min: 1, max: 12}
  open: {default: true}
enums: {good: [wood, stone], rank: [2, J, big one]}
tables:
  site:
    columns:
      fee: {type: number per good, default: {wood: 1, stone: 2}}
      toll: {type: number, scale: 2}
      points: number formula
    rows:
      "mill #1": {toll: 1.5, points: 3}
      ford: {toll: 2, points: count(players), fee: {wood: 3, stone: 0}}
cards:
  hut:
    fields:
      name: text
      price: number per good
      weight: {type: number, scale: 10}
      worth: number formula
    label: $name
    computed: {double: 2 * weight}
    list:
      - {name: "It's \\"odd\\"", price: {wood: 1, stone: 2}, weight: 0.5, worth: 2}
      - {name: "a: b # c", price: {wood: 2, stone: 2}, weight: 1.5, worth: 4, id: second}
      - {name: twin, price: {wood: 2, stone: 2}, weight: 1, worth: 1}
      - {name: twin, price: {wood: 2, stone: 2}, weight: 1, worth: 2}
  pip:
    one_per: {rank: rank, value: 1..3}
    without: value == 3 and rank == J
    copies: 2
actions: {rest: {do: say $me rests.}}
play: {for: me in players, do: {choose: rest}}
"""


def numbers_of(ruleset, **settings):
    if "\n" in ruleset:
        Path("odd.yaml").write_text(completed(ruleset))
        ruleset = "odd.yaml"
    return Numbers(Treatment(read_ruleset(ruleset), settings, Seating()))


def chosen(ruleset, *patterns):
    found = varied(numbers_of(ruleset), patterns).numbers
    return {one.name: (one.value, one.least, one.most) for one in found}


@pytest.mark.parametrize(
    ("ruleset", "families"),
    [
        (DRAFTS["duel"], {"card.*.cost"}),
        (DRAFTS["canals"], {"tile.*.wood_cost", "tile.*.stone_cost"}),
        ("forest-shuffle", {"species.*.cost"}),
        ("fair-gamble.yaml", {"card.*.swing"}),
        ("equals.yaml", {"designs", "rounds", "head_start", "interest", "gem", "drawn"}),
        ("hide.yaml", set()),
    ],
)
def test_it_varies_costs_or_else_the_cards_numbers_or_else_the_options(ruleset, families):
    assert {one.family for one in varied(numbers_of(str(ruleset)), ()).numbers} == families


def test_a_pattern_names_what_set_does():
    assert chosen(ODD, "rounds") == {"rounds": (4, 1, 12)}
    assert chosen(ODD, "rounds=3..99") == {"rounds": (4, 3, 12)}
    assert chosen(ODD, "hut.second.weight=1..2.5") == {"hut.a: b # c.weight": (15, 10, 25)}
    assert [*chosen(ODD, "site.*.points")] == ["site.mill #1.points"]
    assert [*chosen(ODD, "site.FORD.fee")] == ["site.ford.wood", "site.ford.stone"]
    assert len(chosen(ODD, "pip.j_*.copies")) == 2


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--vary card.*.prize", "rounds, purse, head_start, card.*.cost, card.*.points and card.*"),
        ("--vary card.Aple.cost", 'did you mean "card.Apple.cost"?'),
        ("--vary card.*.name", '"card.*.name" names no number'),
        ("--vary purse=8..2", "with the lower limit first"),
        ("--vary purse=10..20", "no value within these limits: it takes 1 to 9"),
        ("--aim fun=3", "there are seats, roles, cards, skill, turns and cards_used"),
        ("--aim wins=50%", '"wins" is no figure of this game'),
        ("--aim turns=many", "expected turns=20 or turns=15..25"),
        ("--aim turns=50%", "expected turns=20 or"),
        ("--out new.html", "ends in .yaml"),
        ("--aim turns=8 --aim turns=9", '"turns" has two aims'),
        ("--aim seats=50%", "expected seats=even or seats=any"),
        ("--set card.eel.rule=x --out new.yaml", '"card.eel.rule" is no number'),
    ],
)
def test_a_bad_flag_is_refused_at_once_with_what_exists(run, flags, said):
    ran = run(f"balance fair-prices.yaml {flags}")
    assert ran.status == 2 and said in " ".join(ran.err.split()) and not ran.out


@pytest.mark.parametrize("name", ["fair-prices.yaml", "market.yaml"])
def test_no_file_is_written_over(run, name):
    before = Path(name).read_bytes()
    ran = run(f"balance fair-prices.yaml --out {name}")
    assert ran.status == 1 and "exists already" in ran.err and Path(name).read_bytes() == before


def contents(compiled):
    cells = {one[:2]: [x.value for x in own] for one, own in cells_of(compiled).items()}
    options = {name: one.value for name, one in compiled.rules.options.items()}
    return cells, options, [len(one.copies) for one in compiled.rules.kinds]


@pytest.mark.parametrize("ruleset", [ODD, "deck-builder", str(DRAFTS["canals"])], ids=len)
def test_a_variant_holds_just_the_changes_whatever_they_are(ruleset):
    numbers, random, written = numbers_of(ruleset), Random(1), 0
    source, variant = numbers.base.source, BalancedVariant(numbers, numbers.base.source.reference)
    if Path(ruleset[:99]).is_absolute():
        Path("canals.csv").write_bytes(Path(ruleset).with_suffix(".csv").read_bytes())
        Path("canals.yaml").write_bytes(Path(ruleset).read_bytes())
        variant = BalancedVariant(numbers, "canals.yaml")
    for _ in range(40 if ruleset is ODD else 4):
        changes = {x: moved(x, x.value, random) for x in random.sample(numbers.every, 5)}
        if numbers.allow(changes):
            reasons = [Change(x, value, "For\na reason.", None) for x, value in changes.items()]
            Path("new.yaml").write_text(variant.text("It is\nbetter.", reasons))
            settings = {one.name: one.written(value) for one, value in changes.items()}
            new = Compiled(read_ruleset("new.yaml"))
            assert contents(new) == contents(Compiled(source, None, settings))
            written += 1
    assert written >= 3


def test_a_variant_holds_what_was_set_and_leaves_other_player_counts_their_default():
    numbers = numbers_of(ODD, **{"pip.2 1.value": "7", "open": "false"})
    [rounds, value] = varied(numbers, ["rounds", "pip.2 1.value"]).numbers
    assert value.value == 7
    text = BalancedVariant(numbers, "odd.yaml").text("", [Change(rounds, 5, "", None)])
    Path("new.yaml").write_text(text)
    two, three = (Compiled(read_ruleset("new.yaml"), count) for count in (2, 3))
    assert contents(two)[1] == {"rounds": 5, "open": False} and contents(three)[1]["rounds"] == 6
    assert "2 7" in [one.label for one in two.rules.kinds]

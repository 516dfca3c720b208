"""A ruleset's own strategies, as docs/strategies.md says."""

import json
import shlex

import pytest

from commands import run
from docs.pages import blocks, follow
from playing import completed, game_from, play
from tablerules import RulesetError
from tablerules.bots import Seat, make_bot

SHOP = """
enums: {good: [copper, silver, gold, province]}
cards: {card: {one_per: {good: good}, computed: {cost: 2 * number(good)}, label: $good}}
zones:
  market: {holds: card, seen_by: everyone, ordered: false}
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
variables:
  coins: {start: 8}
  code: {start: 1, seen_by: nobody}
  wish: {per: player, start: 1, seen_by: owner}
play: [{may_repeat: [buy, bid_high], who: seat(1)}]
actions:
  buy:
    with: {card: c in market where c.cost <= coins}
    do: [coins -= card.cost, move card to me.hand]
  bid_high: {with: {n: 1..3, m: 1..3}, do: coins += n - m}
strategies:
"""
PLANS = """
  money: {prefer: [buy province, buy Gold, buy silver], avoid: [buy, bid high], otherwise: random}
  cheap: {prefer: {move: buy, lowest: card.cost}, otherwise: random}
  dear: {prefer: [{move: buy, if: coins < 8, highest: card.cost}, done], otherwise: random}
  staged: {prefer: [bid_high 2, {move: bid_high, if: m > n}], otherwise: random}
  stubborn: {avoid: [buy, bid_high, done], otherwise: random}
  peek: {prefer: [{move: buy gold, if: top(deck).good == silver}, done], otherwise: random}
  spy: {prefer: [{move: buy gold, if: left(me).wish == 2}, done], otherwise: random}
  own: {prefer: [{move: buy gold, if: me.wish == 2}, done], otherwise: random}
  rummage:
    prefer: [{move: buy gold, if: any(c.good == silver for c in left(me).hand)}, done]
    otherwise: random
"""
GAME = game_from(SHOP + PLANS)
GOODS = ["copper", "silver", "gold", "province"]


def choices(name, state):
    return {make_bot(name, GAME, seed).choose(Seat(state, 0)).text for seed in range(12)}


def shop(coins=8, market=GOODS, wish=(1, 1), **zones):
    variables = {"coins": coins, "wish": [*wish]}
    return GAME.start(position={"zones": {"market": market, **zones}, "variables": variables})


@pytest.mark.parametrize(
    ("name", "coins", "move"),
    [
        ("money", 8, "buy province"),
        ("money", 7, "buy gold"),
        ("money", 4, "buy silver"),
        ("money", 3, "done"),
        ("cheap", 8, "buy copper"),
        ("dear", 7, "buy gold"),
        ("dear", 8, "done"),
        ("staged", 8, "bid_high 2"),
        ("stubborn", 8, "done"),
    ],
)
def test_the_first_rule_that_fits_decides(name, coins, move):
    assert choices(name, shop(coins)) == {move}


def test_a_rule_steers_the_last_pick_that_it_mentions():
    assert choices("staged", play(shop(), "bid_high 2")) == {"m 3"}


def test_the_bot_decides_what_no_rule_does():
    assert len(choices("cheap", shop(market=[]))) > 2


def test_a_rule_that_needs_a_secret_does_not_fit():
    assert choices("own", shop(wish=(2, 1))) == {"buy gold"}
    for good in ("silver", "copper"):
        assert choices("peek", shop(market=["gold"], deck=[good])) == {"done"}
        assert choices("rummage", shop(market=["gold"], hand=[[], [good]])) == {"done"}
    for wish in (1, 2):
        assert choices("spy", shop(wish=(1, wish))) == {"done"}


def test_whole_games_in_the_fast_engine_keep_the_secrets_too(folder):
    text = SHOP + PLANS + "scoring: {bought: count(me.hand)}\n"
    text += "setup: [left(seat(1)).wish = 2, seat(1).wish = 2, move card to market, "
    text += "'move first(market, 2) to deck', shuffle deck]"
    (folder / "shop.yaml").write_text(completed(text))

    def bought(name):
        arguments = "--seats", f"{name},random", "--games=5", "--jobs=1", "--format=json"
        done = run("simulate", "shop.yaml", *arguments)
        assert done.status == 0, done.err
        return json.loads(done.out)["seats"][0]["mean_score"]

    assert [*map(bought, ["own", "spy", "peek"])] == [1, 0, 0]


def test_a_look_into_a_hidden_zone_gets_a_warning():
    assert sum('looks at cards in "deck"' in one.message for one in GAME.warnings) == 1


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("a: {prefer: by gold}", 'no action called "by"'),
        ("a: {prefer: buy glod}", r'(?s)cannot pick "glod".*did you mean "gold"'),
        ("a: {prefer: bid_high lots}", 'cannot pick "lots"'),
        ("a: {prefer: done now}", "picks nothing"),
        ("a: {prefer: {move: buy, if: code == 1}}", 'cannot read "code"'),
        ("a: {prefer: {move: done, if: any(c.cost > 1 for c in card)}}", "every card"),
        ("a: {prefer: {move: buy, highest: 1, lowest: 2}}", "not both"),
        ("a: {prefer: {move: buy, highest: card}}", "number"),
        ("a: {prefer: {if: true}}", "move"),
        ("a: {prefer: ['']}", "move"),
        ("hard: {prefer: buy}", "already a name for a seat"),
    ],
)
def test_a_mistake_is_explained(strategy, message):
    with pytest.raises(RulesetError, match=message):
        game_from(f"{SHOP}  {strategy}")


def test_a_misspelt_strategy_is_suggested():
    with pytest.raises(ValueError, match='"money"'):
        make_bot("mony", GAME, 0)


def test_the_documented_strategies_play(folder):
    follow("strategies", folder)
    [command] = [text for _, language, text in blocks("strategies") if language == "sh"]
    done = run(*shlex.split(command)[1:], "--jobs", 1, "--format", "json")
    assert done.status == 0, done.err
    result = json.loads(done.out)
    assert [seat["bot"] for seat in result["seats"]] == ["boats_first", "late_points"]
    assert not result["fallbacks"] and not result["unfinished"]

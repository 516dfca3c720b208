from pytest import approx

from playing import completed

PUMP = "--set stall.dyer.pays=8"


def test_each_resource_has_its_sources_and_sinks_and_a_sound_market_has_no_loop(playtest):
    found = playtest("bazaar.yaml")
    flows = {one["name"]: one for one in found["resources"]}
    assert flows["coins"]["sources"]["wages"] == approx(6 * 3, abs=0.5)
    wool, cloth = flows["wool in stock"], flows["cloth in stock"]
    assert flows["coins"]["sinks"]["buy shearer"] == approx(
        2 * wool["sources"]["buy shearer"], 1e-4
    )
    assert wool["sinks"]["make weave"] == approx(2 * cloth["sources"]["make weave"], 1e-4)
    assert found["loops"] == [] and found["auctions"] == []


def test_a_pump_is_the_first_finding_with_its_cheapest_way_round(playtest):
    found = playtest("bazaar.yaml", PUMP)
    loop, first = found["loops"][0], found["findings"][0]
    assert loop["steps"] == ["buy shearer", "make boil", "sell dyer"]
    assert (loop["resource"], loop["takes"], loop["pays"]) == ("coins", 2, 8)
    assert first["kind"] == "loop" and 'keeps from "sell dyer" wins' in first["text"]


def test_against_tells_of_a_loop_that_is_new(playtest):
    found = playtest("bazaar.yaml", f"{PUMP} --against bazaar.yaml")
    assert found["findings"][0]["kind"] == "loop" and len(found["new_loops"]) >= 1
    assert not found["lost_loops"]


def test_against_tells_of_a_flow_that_has_changed(playtest):
    [flow] = playtest("equals.yaml", "--set head_start=5 --against equals.yaml", 1000)["resources"]
    assert flow == {
        "resource": "points",
        "name": "setup",
        "is_source": True,
        "before": 0,
        "after": 2.5,
    }


GAMBLE = """
variables: {points: {per: player, start: 0}}
play: {repeat: 5, do: {for: me in players, do: {choose: [dare, wait]}}}
actions:
  dare: {do: [pick n from 0..1, {if: n == 0, then: me.points -= 2, else: me.points += 6}]}
  wait: {do: me.points += 1}
scoring: {points: me.points}
"""


def test_a_good_gamble_without_a_stake_is_no_loop(playtest):
    assert playtest(completed(GAMBLE), games=1000)["loops"] == []


AUCTION = """
cards:
  lot: {one_per: {worth: "list(1, 9)"}, copies: 3, label: lot $worth}
zones:
  deck: {holds: lot, seen_by: nobody}
  block: {holds: lot, seen_by: everyone}
  won: {holds: lot, seen_by: everyone, per: player}
variables: {offer: {per: player, start: 0}, coins: {per: player, start: 50}}
setup: [move lot to deck, shuffle deck]
play: {repeat: 4, do: [auction, upkeep]}
procedures:
  auction:
    - move top(deck) to block
    - sealed: bid
    - let buyer = max(p in players by p.offer)
    - buyer.coins -= buyer.offer
    - move block to buyer.won
  upkeep: {for: p in players, do: p.coins -= 7}
actions: {bid: {with: {amount: top(block).worth..top(block).worth + 1}, do: me.offer = amount}}
scoring: {all: sum(c.worth for c in me.won) + me.coins}
"""


def test_a_lot_fetches_what_its_buyer_pays_for_it_and_no_more(playtest):
    dear, cheap = playtest(completed(AUCTION), games=2000)["auctions"]
    assert (dear["name"], dear["resource"], cheap["name"]) == ("lot 9", "coins", "lot 1")
    assert 9 <= dear["price"] <= 10 and 1 <= cheap["price"] <= 2
    assert dear["sold"] + cheap["sold"] == approx(4)


def test_bids_that_are_paid_at_once_and_paid_back_give_the_price_too(playtest):
    rules = AUCTION.replace("    - buyer.coins -= buyer.offer\n", "").replace(
        "    - move block", "    - left(buyer).coins += left(buyer).offer\n    - move block"
    )
    rules = rules.replace("do: me.offer = amount", "do: [me.offer = amount, me.coins -= amount]")
    dear, cheap = playtest(completed(rules), games=2000)["auctions"]
    assert 9 <= dear["price"] <= 10 and 1 <= cheap["price"] <= 2


def test_a_card_that_waits_for_a_rivals_answer_is_not_sold_at_auction(playtest):
    assert playtest("duel", games=3000)["auctions"] == []


def test_a_trade_that_is_allowed_once_is_no_loop(playtest):
    variant = """extends: bazaar.yaml
name: Once
variables: {add has_sold: {per: player, start: false}}
actions:
  sell:
    require: {add once: {that: not me.has_sold, reason: Only once}}
    after: me.has_sold = true
"""
    assert playtest(variant, PUMP, games=2000)["loops"] == []


GOODS = """
enums: {ware: [pepper, silk]}
cards: {good: {one_per: {ware: ware}, copies: 20}}
zones:
  supply: {holds: good, seen_by: everyone, one_per: ware}
  hand: {holds: good, seen_by: owner, per: player}
variables: {coins: {per: player, start: 0}}
setup: {for: g in good, do: "move g to supply[g.ware]"}
play: {repeat: 6, do: {for: me in players, do: {choose: [gather, barter, sell]}}}
actions:
  gather: {do: "move top(supply[pepper]) to me.hand"}
  barter:
    require: {has: any(c.ware == pepper for c in me.hand)}
    do:
      - move first(c in me.hand where c.ware == pepper) to supply[pepper]
      - move top(supply[silk]) to me.hand
  sell:
    with: {card: me.hand}
    do: [me.coins += 9 if card.ware == silk else 1, "move card to supply[card.ware]"]
scoring: {coins: me.coins}
"""


def test_a_good_is_not_called_weak_because_it_is_better_kept_than_sold(playtest):
    found = playtest(completed(GOODS), games=2000)
    assert {one["kind"] for one in found["weakest"]} == {"action"}
    assert {"pepper in hand", "silk in hand"} <= {one["name"] for one in found["resources"]}

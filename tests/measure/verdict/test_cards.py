from pathlib import Path

from pytest import approx

from playing import DRAFTS


def by_name(found):
    return {one["name"]: one for one in found["strongest"]}


def test_a_card_that_takes_a_target_is_judged_and_so_is_its_deck(playtest):
    bomb, *others = playtest("targeted-card.yaml")["strongest"]
    assert bomb["name"] == "Bomb" and len(others) == 7
    assert [one["name"] for one in (bomb, *others) if one["stands_out"]] == ["Bomb"]
    assert bomb["dealt"]["value"] == approx(6.6, abs=1) and bomb["when_drawn"]["value"] > 0.6


def test_worth_follows_power_whether_a_card_aims_or_is_aimed_at(playtest):
    ranked = playtest("own-decks-and-targets.yaml")["strongest"]
    assert [int(one["name"][-1]) for one in ranked] == [4, 4, 3, 3, 2, 2, 1, 1]
    assert all(one["dealt"] for one in ranked)


def test_the_interval_holds_a_known_worth_and_single_cards_make_no_pair(playtest):
    found = playtest("known-worth.yaml", games=20_000)
    low, high = by_name(found)["nine"]["interval"]
    assert low < 4.2 < high < low + 0.5 and found["pairs"] == []


def test_a_cost_in_a_map_explains_what_a_card_brings(playtest):
    cards = by_name(playtest("cost-from-a-map.yaml"))
    assert cards["House 8"]["cost"] == 8 and not any(one["stands_out"] for one in cards.values())


def test_in_a_duel_tokens_and_heroes_are_no_cards_and_a_replaced_step_is_not_missed(playtest):
    for file in Path(DRAFTS["duel"]).parent.glob("duel.*"):
        Path(file.name).write_bytes(file.read_bytes())
    change = "{where: name == 'Blueprints', set: {on_play: draw(3)}}"
    found = playtest(
        f"extends: duel.yaml\nname: Variant\ncards: {{card: {{change: [{change}]}}}}\n"
    )
    names = by_name(found).keys()
    assert len(names) == 30 and names.isdisjoint({"Pup", "Drone", "Wild Hero", "Forge Hero"})
    assert [one["name"] for one in found["roles"]] == ["wild", "forge"]
    assert found["never_in_play"] == found["auctions"] == found["loops"] == []


def test_a_teams_cards_are_judged_and_so_are_those_that_are_only_turned_up(playtest):
    levee = Path(__file__).parents[2] / "benchmarks" / "games" / "levee.yaml"
    found = playtest(levee.read_text(), "--set tool.plank.force=9")
    assert found["strongest"][0]["name"] == "Plank" and found["weakest"][0]["name"] == "surge 9"


def test_a_pair_is_named_with_its_worth(playtest):
    counts = " * ".join(f"count(c in me.laid where c.number == {n})" for n in (2, 5))
    variant = f"extends: equals.yaml\nname: Pair\nscoring:\n  add both: 4 * {counts}\n"
    found = playtest(variant, "--against equals.yaml")
    [pair] = found["new"]["pairs"]
    assert pair["names"] == ["card 2", "card 5"] and pair["effect"] == approx(4, abs=1)
    assert found["new_pairs"] == [pair] and found["old"]["pairs"] == []
    assert "pair" in [one["kind"] for one in found["findings"]]


def test_a_pair_that_harms_a_rival_is_named_too(playtest):
    counts = " * ".join(f"count(c in left(me).laid where c.number == {n})" for n in (2, 5))
    found = playtest(f"extends: equals.yaml\nname: Pair\nscoring:\n  add harm: -6 * {counts}\n")
    assert found["pairs"][0]["names"] == ["card 2", "card 5"]

from pytest import approx

from playing import completed


def shares(found):
    return {one["name"]: one["wins"]["value"] for one in found["roles"]}


def told(found, kind):
    return [one["text"] for one in found["findings"] if one["kind"] == kind]


def test_an_uneven_side_is_the_first_finding_and_draws_are_told_once(playtest):
    found = playtest("uneven-sides.yaml")
    first = found["findings"][0]
    assert first["kind"] == "role" and first["text"].startswith('"red" has an advantage')
    assert shares(found) == approx({"red": 0.79, "blue": 0.15}, abs=0.04)
    matchups = {(x["first"], x["second"]): x["wins"]["value"] for x in found["matchups"]}
    assert matchups == approx({("red", "blue"): 0.79, ("blue", "red"): 0.15}, abs=0.06)
    [endings] = told(found, "endings")
    assert endings.count("%") == 2 and not told(found, "seat")


def test_a_role_may_be_a_variable_a_hidden_card_or_a_deck(playtest):
    found = playtest("clans.yaml", "--players 3 --set pack_bonus=9")
    assert {one["group"] for one in found["roles"]} == {"kin", "land", "totem"}
    assert "anywhere" not in shares(found) and {"heron", "totem 2"} <= shares(found).keys()
    assert [text.split('"')[1] for text in told(found, "role")] == ["moor"]
    assert {one["group"] for one in found["strongest"]} == {"card"}


TRAITOR = """
players: 4
variables: {traitor: {start: seat(1)}, leader: {start: seat(1)}, harm: {start: 0}}
setup: [pick one from players, traitor = one, leader = one]
play:
  - repeat: 2
    do: {for: me in players, do: [{choose: [work, idle]}, leader = me]}
actions:
  work: {do: [pick n from 0..1, harm += n]}
  idle: {do: [pick n from 0..1, harm += n]}
endings:
  ruined: {if: (me == traitor) == (harm >= 6), result: win, tested: at the end}
"""


def test_those_who_win_together_win_in_full_and_what_is_not_kept_is_no_role(playtest):
    ruined = 37 / 256  # six or more of eight coins
    wanted = {"traitor": ruined, "not traitor": 1 - ruined}
    assert shares(playtest(completed(TRAITOR))) == approx(wanted, abs=0.04)


PICKED = """
enums: {power: [fire, frost, mud]}
variables: {gift: {per: player, start: mud}, points: {per: player, start: 0}}
play:
  - {sealed: adopt}
  - repeat: 3
    do: {for: me in players, do: {choose: [fight, rest]}}
actions:
  adopt: {with: {one: power}, do: me.gift = one}
  fight: {do: [pick n from 1..6, me.points += n + (2 if me.gift == fire else 0)]}
  rest: {do: me.points += 1}
scoring: {points: me.points}
"""


def test_roles_that_the_bots_never_pick_are_judged_too(playtest):
    found = playtest(completed(PICKED), games=8000)
    wins = shares(found)
    assert wins["fire"] > 0.5 > 0.3 > max(wins["frost"], wins["mud"])
    assert told(found, "role")[0].startswith('"fire"')


def test_against_tells_a_roles_change(playtest):
    found = playtest("clans.yaml", "--against clans.yaml --set clan_bonus=9")
    assert any(text.startswith("Wins of heron") for text in told(found, "change"))
    assert not [x for x in found["measures"] if x["changed"] and "totem" in x["measure"]]


def test_a_draft_in_turns_gives_roles_and_is_not_taken_for_the_game(playtest):
    draft = "{turns: clockwise, until: all(p.gift != none for p in players), do: {choose: adopt}}"
    rules = PICKED.replace("{sealed: adopt}", draft).replace("start: mud", "type: power or none")
    found = playtest(completed(rules))
    assert shares(found).keys() == {"fire", "frost", "mud"}
    assert found["course"]["turns"]["value"] == 8


def test_dealt_roles_and_picked_ones_are_compared_in_like_games(playtest, tmp_path):
    dealt = "{for: me in players, do: [pick one from power, me.gift = one]}"
    (tmp_path / "dealt.yaml").write_text(completed(PICKED.replace("{sealed: adopt}", dealt)))
    found = playtest(completed(PICKED), f"--against {tmp_path / 'dealt.yaml'}")
    roles = [one["measure"] for one in found["measures"] if "fire" in one["measure"]]
    assert roles == ["Wins of fire when the bots make slips"]

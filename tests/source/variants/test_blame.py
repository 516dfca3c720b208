"""An error that a variant causes names the variant's line first, and the inherited line second."""

import json
import re

import pytest

from commands import run
from playing import play_out
from small_game import GAME, changed
from source.helpers import words, write
from tablerules import RulesetError, load

# The game | a variant, with the words to blame in «» | the code | the inherited words.
CASES = """
hearts | variables: {«led: remove»} | unknown-name | led
hearts | options: {«moon: remove»} | unknown-name | moon
hearts | zones: {«won: remove», add got: {holds: card, seen_by: nobody}} | unknown-name | won
hearts | functions: {«first_trick: remove»} | unknown-name | first_trick
hearts | functions: {«replace deal_points(): 0»} | wrong-arguments | deal_points(me)
hearts | variables: {taken: {start: 1}, broken: {«start: 0»}} | wrong-type | false
hearts | variables: {leader: {«per: player»}} | misplaced | leader
hearts | enums: {«add job: [sow, keep]», add suit: [stars]} | ambiguous-name | keep
hearts | enums: {«rank: [2, 3, J, K, A]»} | unknown-name | Q
hearts | cards: {card: {computed: {«opens: remove»}}} | unknown-name | opens
hearts | setup: say $(deal_points(seat(1))) $(«deal_points(3)») | unknown-name | taken
limits | options: {hand_size: {«max: 3»}} | bad-setting | 5
limits | actions: {challenge: {after: [draw(1), «draw(deck)»]}} | wrong-type | count(deck)
limits | procedures: {clear_up: {after: «draw(1)»}} | no-player | me
limits | zones: {secret: {«holds: limit_card»}} | unknown-name | colour
limits | actions: {challenge: {after: say $(«over_limit(me)»)}} | unknown-name | colour
deck-builder | enums: {«trade: [boat, crew]»} | bad-value | building
deck-builder | procedures: {«replace draw(): []»} | wrong-arguments | draw(2)
hearts-to-100 | variables: {«led: remove»} | unknown-name | led
hearts | «players: 5» | empty | top(deck, 13)
hearts | cards: {card: {«without: rank == 3»}} | empty | top(deck, 13)
hearts | zones: {trick: {«capacity: 3», quiet: true}} | zone-refuses | move card to trick
hearts | actions: {play: {require: {«add high: card.rank > 9»}}} | no-legal-move | choose
hearts | procedures: {deal: {«after: move seat(2).hand to deck»}} | no-legal-move | choose
limits | options: {hand_size: {«default: 20», max: 30}} | empty | top(deck, hand_size)
limits | cards: {colour_card: {«copies: 3»}} | empty | top(deck, hand_size)
limits | players: {«max: 14», default: 14} | empty | top(deck, hand_size)
limits | actions: {challenge: {after: «draw(-1)»}} | empty | top(deck, min(n, count(deck)))
"""


def errors(path, players=None):
    with pytest.raises(RulesetError) as raised:
        play_out(load(path, players).start(1), 0)
    return [one for one in raised.value.diagnostics if one.severity == "error"]


def variant(folder, of, text, name="variant.yaml"):
    return write(folder, name, f"extends: {of}\n{re.sub('[«»]', '', text)}\n")


def place(found):
    return found.file.rpartition("/")[2], found.span.text


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_the_variant_s_line_comes_first(tmp_path, case):
    game, text, code, inherited = case.split(" | ")
    found = errors(variant(tmp_path, game, text))
    assert {place(one) for one in found} == {("variant.yaml", re.search("«(.*)»", text)[1])}
    [one] = [one for one in found if one.code == code]
    assert one.inherited.span.text == inherited
    assert f"the inherited rules at {one.inherited.span}" in one.hints[0]


def test_the_terminal_and_json_show_both_places_and_the_mend(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "base.yaml", GAME)
    variant(tmp_path, "base.yaml", "variables:\n  points: remove")
    assert run("validate", "variant.yaml").out.splitlines()[:7] == [
        'variant.yaml:3:3: error[unknown-name]: a player has no "points"',
        "    3 |   points: remove",
        "      |   ^^^^^^^^^^^^^^",
        "   this breaks the inherited rules at base.yaml:41:12, and in 1 more place",
        "   41 |       - me.points += card.value",
        "      |            ^^^^^^",
        '   keep "points", or change the rule too, with `actions: {score: ...}`',
    ]
    [found] = json.loads(run("validate", "variant.yaml", "--format", "json").out)["diagnostics"]
    places = [(one["file"], one["line"]) for one in (found, found["inherited"])]
    assert places == [("variant.yaml", 3), ("base.yaml", 41)]


def test_a_word_of_two_enums_is_mended_in_the_variant(tmp_path):
    text = "tables: {species: {rows: {sycamore: {effect: play_free(tree)}}}}"
    [found] = errors(variant(tmp_path, "forest-shuffle", text))
    assert place(found) == ("variant.yaml", "tree")
    assert "tag.tree" in words(found) and "forest-shuffle.yaml:" in words(found)


def test_the_cause_is_found_among_several_variants(tmp_path):
    variant(tmp_path, "hearts", "options: {moon: remove}", "cause.yaml")
    variant(tmp_path, "hearts", "variables: {taken: {start: 1}}", "other.yaml")
    variant(tmp_path, "hearts", "functions: {deal_points: p.taken + moon}", "user.yaml")
    for parents in ("cause.yaml", "[cause.yaml, other.yaml]", "[user.yaml, cause.yaml]"):
        [found] = errors(variant(tmp_path, parents, "winner: highest"))
        assert place(found) == ("cause.yaml", "moon: remove")


def test_a_cause_that_no_word_points_to_is_found(tmp_path):
    more = ", ".join(f"add v{number}: {{start: 0}}" for number in range(9))
    text = f"teams: remove\nvariables: {{{more}, points: {{start: 1}}}}"
    base = changed("me.points += card.value", "me.points += count(pair)")
    write(tmp_path, "base.yaml", f"{base}teams: 2\nfunctions: {{pair: me.team.players}}\n")
    [found] = errors(variant(tmp_path, "base.yaml", text))
    assert place(found) == ("variant.yaml", "teams: remove")


@pytest.mark.parametrize("step", ["draw(quay)", "say $(owned(2))"])
def test_a_call_in_a_variant_s_sheet_is_named(tmp_path, step):
    header = "Name,Trade,Cost,Coins,Effect,Text,In stock,Each starts with"
    write(tmp_path, "more.csv", f"{header}\nSpy,crew,1,0,{step},Spies.,0,30\n")
    [found] = errors(variant(tmp_path, "deck-builder", "cards: {card: {add from: more.csv}}"))
    assert (place(found)[0], found.line) == ("more.csv", 2)


@pytest.mark.parametrize("mistake", ["me.piles", "1 / count(p in players where false)"])
def test_a_variant_is_not_blamed_for_its_parent_s_mistake(tmp_path, mistake):
    write(
        tmp_path,
        "base.yaml",
        changed("  - shuffle deck\n", f"  - say $({mistake} for me in players)\n"),
    )
    text = "players: {max: 5}\nname: Mine\nscoring: {add more: 1}\nzones: {pile: {capacity: 99}}"
    [found] = errors(variant(tmp_path, "base.yaml", text))
    assert (place(found)[0], found.inherited) == ("base.yaml", None)


def test_a_player_count_that_the_variant_refuses(tmp_path):
    [found] = errors(variant(tmp_path, "limits", "players: {max: 4}"), players=5)
    assert (place(found), found.hints) == (("variant.yaml", "4"), ())


def test_a_mistake_in_how_the_parent_is_written_stays_in_the_parent(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME + "measures: {most: max(1, 2)}\n")
    (mine := tmp_path / "mine.yaml").write_text("extends: game.yaml\nname: Mine\nplayers: 2\n")
    with pytest.raises(RulesetError) as raised:
        load(mine)
    [found] = raised.value.diagnostics
    assert found.code == "split-at-comma" and "game.yaml:" in str(found.span)

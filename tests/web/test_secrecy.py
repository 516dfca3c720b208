"""Two games that differ only in what a seat cannot know send that seat the same messages."""

import json
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from enumeration import screen
from small_rulesets import small_ruleset
from tablerules import IllegalMove, RulesetError
from tablerules.game.internals import stages_begun, table_of
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved, read_ruleset
from tablerules.web.page_messages import PageRequest, patch
from tablerules.web.tables import online_match
from tablerules.web.tables.feed import OpenTabs
from tablerules.web.tables.guest_requests import Guest
from tablerules.web.tables.table_record import TableRecord
from web.serving import followed


@pytest.fixture(autouse=True)
def no_files_and_no_luck(monkeypatch):
    monkeypatch.setattr(online_match.OnlineMatch, "save", lambda *_: None)
    monkeypatch.setattr(TableRecord, "write", lambda *_: None)
    monkeypatch.setattr(online_match, "new_key", lambda: "key")


class Listener(list):
    send = list.append
    __eq__, __hash__ = object.__eq__, object.__hash__


def messages(start, moves, seat, folder):
    """All that the seat's tab is sent, with the answers to all that it can ask."""
    seats = range(start.game.players)
    names, keys = [f"P{one}" for one in seats], [f"key {one}" for one in seats]
    record = TableRecord(
        "id", "", "", "", {}, ["human"] * len(seats), names, keys, 1, "invite", 0, True
    )
    online, heard = online_match.OnlineMatch(record, Recording(start), folder), Listener()
    tabs = OpenTabs(online)
    tabs.admit(heard, seat)
    tabs.publish()
    guest = Guest(online, tabs, heard)
    for move in moves:
        online.play(*move)
        tabs.publish()
    asked = [
        {"do": "scores"},
        {"do": "log"},
        *[{"do": "replay", "stop": 1}] * online.match.state.over,
    ]
    return [*heard, *(json.dumps(guest.handle(PageRequest(one), 0)) for one in asked if moves)]


def sight(start, moves, seat):
    """What the engine lets the seat see, move by move."""
    state = start.state()
    seen = [screen(state, seat)]
    for mover, move, time in moves:
        state.apply(mover, move, time)
        if mover == seat or not (stages_begun(state, mover) or table_of(state).chosen):
            seen += [move if mover == seat else None, screen(state, seat)]
    return repr((seen, state.events(seat)))


def random_moves(start, random, count):
    state = start.state()
    while not state.over and len(state.history) < count:
        seat = state.to_move[0]
        state.apply(
            seat, random.choice(state.moves(seat)), 200 + 100 * seat if state.race else None
        )
        state.scores  # noqa: B018
    return state.history


def test_made_up_games_with_every_kind_of_secret(tmp_path):
    twins = 0
    for number in range(25):
        first = new_start(read_resolved(small_ruleset(number), "small.yaml"))
        alike, random = defaultdict(dict), Random(number)
        for seed in range(40):
            start = replace(first, seed=seed)
            try:
                moves = random_moves(start, random, 5)
            except RulesetError:
                continue
            truth = (*start.state().chance_history, *moves)
            alike[sight(start, moves, 0)][truth] = start, moves
        for games in sorted(alike.values(), key=len)[-2:]:
            sent = [messages(*game, 0, tmp_path) for game in [*games.values()][:3]]
            assert sent.count(sent[0]) == len(sent), number
            twins += len(sent) - 1
    assert twins > 40


@pytest.mark.parametrize("game", ["maulwurf", "limits", "muecke-mit-tuecke", "forest-shuffle"])
def test_the_four_games_with_hidden_cards_exchanged(game, tmp_path):
    start, random = new_start(read_ruleset(game), seed=3), Random(1)
    moves, dealt = random_moves(start, random, 12), start.state().chance_history
    seen, sent, twins = sight(start, moves, 0), messages(start, moves, 0, tmp_path), 0
    for _ in range(400):
        chance, one = list(dealt), random.randrange(len(dealt))
        other = random.randrange(len(dealt))
        chance[one], chance[other] = chance[other], chance[one]
        twin = replace(start, chance=tuple(chance))
        try:
            is_twin = chance != dealt and sight(twin, moves, 0) == seen
        except (RulesetError, IllegalMove):
            continue
        if is_twin:
            assert messages(twin, moves, 0, tmp_path) == sent
            if (twins := twins + 1) == 4:
                break
    assert twins == 4
    assert messages(start, moves, 1, tmp_path) != sent


def test_patches_add_up_to_the_page():
    random = Random(1)

    def value(depth):
        kind, size = random.randrange(3 if depth else 1), random.randrange(4)
        if kind == 2:
            return {key: value(depth - 1) for key in random.sample(["a", "b", "pieces"], size)}
        return [value(depth - 1) for _ in range(size)] if kind else random.choice([0, 2, "", None])

    for _ in range(2000):
        old, new = {"page": value(3)}, {"page": value(3)}
        assert followed(old, {"frames": [{"patch": patch(old, new)}]}) == new

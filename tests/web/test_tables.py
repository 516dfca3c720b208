"""Seats, saving, undo, races, bots and the author's loop, over real sockets."""

import json
import time

import psutil
import pytest

from commands import run
from small_game import GAME, changed
from web.serving import PATIENCE, Served, Tab

PEOPLE = ["human", "human"]


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """A server with a ruleset that its tests change."""
    file = tmp_path_factory.mktemp("workshop") / "small.yaml"
    file.write_text(GAME)
    with Served(file.parent / "tables", file, "tic-tac-toe") as served:
        served.file = file
        yield served


def moves(served, table):
    return [move["move"] for move in served.saved(table)["moves"]]


def test_a_repeated_or_stale_move_changes_nothing(served):
    table, (ann, bo) = served.seated("pig", PEOPLE)
    second = Tab(served, ann.key)
    turn = ann.page["turn"]
    assert second.page["turn"] == turn and second.page["me"] == 0
    assert ann.ask("move", turn=turn, option=0).keys() == {"id"}
    assert len(moves(served, table)) == 1  # it was on disk before the answer came
    for tab in (ann, second, bo):
        assert tab.ask("move", turn=turn, option=0)["stale"]
    assert len(moves(served, table)) == 1


def test_a_killed_server_comes_back_with_seats_notes_and_no_stray_process(tmp_path):
    with Served(tmp_path / "tables", "tic-tac-toe") as served:
        table, (ann,) = served.seated("tic-tac-toe", ["human", "greedy"])
        ann.move()
        ann.until(lambda page: len(page.get("prompt", {}).get("options", ())) == 7)
        ann.ask("note", text="Is the corner best?")
        link, bots = served.host_link, psutil.Process(served.process.pid).children()
        served.kill()
        assert bots and not [bot for bot in bots if _lives_on(bot)]
        served.start()
        again = Tab(served, ann.key)
        assert served.host_link == link
        assert again.page["prompt"] == ann.page["prompt"]
        assert again.page["notes"] == [["Ann", "Is the corner best?"]]
        assert again.ask("move", turn=ann.page["turn"], option=0)["stale"]
    assert served.saved(table)["views"]  # a server that is stopped puts its games away whole
    assert "Note by Ann: Is the corner best?" in run("replay", served.folder / f"{table}.json").out


def _lives_on(process):
    for _ in range(10 * PATIENCE):
        if not process.is_running() or process.status() == psutil.STATUS_ZOMBIE:
            return False
        time.sleep(0.1)
    return True


def test_a_move_that_cannot_be_saved_is_not_made(served):
    table, (ann, bo) = served.seated("tic-tac-toe", PEOPLE)
    file, before = served.folder / f"{table}.json", ann.page["prompt"]
    file.rename(file.with_suffix(".aside"))
    file.mkdir()
    assert "cannot save" in ann.move()["refused"]
    served.host.until(lambda _: "cannot be saved" in served.listing(table).get("problem", ""))
    bo.ask("ping")
    assert ann.page["prompt"] == before and "prompt" not in bo.page
    assert str(served.folder) not in "".join(ann.received)
    file.rmdir()
    assert "refused" not in ann.move() and len(moves(served, table)) == 1


def test_undo_takes_everyones_consent_and_a_move_ends_the_vote(served):
    table, (ann, bo, cy) = served.seated("pig", ["human"] * 3)
    assert "no decision" in bo.ask("undo")["refused"]
    ann.move()
    mover = next(tab for tab in (ann, bo) if tab.ask("ping") and "prompt" in tab.page)
    mover.move()
    made = moves(served, table)
    choosers = [tab for tab in (ann, bo, cy) if "refused" not in tab.ask("undo")]
    while not choosers:  # only rolls that were forced, so far
        next(tab for tab in (ann, bo, cy) if tab.ask("ping") and "prompt" in tab.page).move()
        made = moves(served, table)
        choosers = [tab for tab in (ann, bo, cy) if "refused" not in tab.ask("undo")]
    seat, (one, other) = choosers[0].page["me"], {ann, bo, cy} - {choosers[0]}
    assert "only a player" in Tab(served, ann.page["invite"]).ask("undo")["refused"].lower()
    one.ask("vote", seat=seat, yes=True)
    assert moves(served, table) == made
    next(tab for tab in (ann, bo, cy) if tab.ask("ping") and "prompt" in tab.page).move()
    assert other.ask("vote", seat=seat, yes=True)["stale"]
    made = moves(served, table)
    choosers[0].ask("undo")
    one.ask("vote", seat=seat, yes=True)
    other.ask("vote", seat=seat, yes=True)
    assert len(moves(served, table)) < len(made)


def test_the_host_hands_a_seat_to_a_new_guest_and_then_to_a_bot(served):
    table, (ann, bo) = served.seated("tic-tac-toe", PEOPLE)
    guest = Tab(served, ann.page["invite"])
    assert "Every seat is taken" in guest.ask("join", name="Cy")["refused"]
    served.host.ask("reseat", table=table, seat=0, who="human")
    assert "given your seat" in ann.dismissed() and Tab(served, ann.key).gone
    for name, why in (("bo", "already"), (" ", "Type a name"), ("Seat 2", "taken for a seat")):
        assert why in guest.ask("join", name=name)["refused"]
    guest.ask("join", name="Cy")
    guest.move()
    served.host.ask("reseat", table=table, seat=1, who="random")
    guest.until(lambda page: len(page.get("prompt", {}).get("options", ())) == 7)
    assert (served.saved(table)["seats"], bo.dismissed()[:8]) == (["human", "random"], "The host")
    served.host.ask("close", table=table)
    assert "closed" in guest.dismissed() and Tab(served, guest.key).gone


def test_impossible_times_are_refused_and_a_silent_seat_lets_it_pass(served):
    table, (ann, bo, cy) = served.seated("muecke-mit-tuecke", ["human"] * 3, limit_ms=2000)
    ann.move()
    for ms in (-5, 0, 99, 600_000, 250.5, "300", None, True):
        assert "refused" in ann.move(ms=ms)
    time.sleep(0.15)
    assert ann.move(ms=120).keys() == {"id"}
    bo.until(lambda page: "prompt" in page)
    bo.ask("drawn", turn=bo.page["turn"])
    time.sleep(1.7)
    assert "impossible" in bo.move(ms=110)["refused"]
    cy.until(lambda page: page.get("racing"))
    cy.until(lambda page: not page.get("racing"))
    reactions = [(move["move"], move.get("after_ms")) for move in served.saved(table)["moves"][1:]]
    assert reactions == [("make_noise moo", 120), ("wait", None), ("wait", None)]


def test_a_set_is_picked_card_by_card(served):
    table, (ann,) = served.seated("dice", ["human", "random"])
    while not any(one.get("member") for one in ann.until(_asks)["prompt"]["options"]):
        ann.move()
    made, first = moves(served, table), ann.page["prompt"]
    ann.move(next(n for n, one in enumerate(first["options"]) if one.get("member")))
    assert len(ann.page["prompt"]["picked"]) == 1 and moves(served, table) == made
    ann.ask("back", turn=ann.page["turn"])
    assert ann.page["prompt"] == first


def _asks(page):
    return "prompt" in page


def test_a_stuck_bot_holds_up_no_other_table(served):
    table, (ann,) = served.seated("tic-tac-toe", ["human", "greedy"])
    ann.move()
    ann.until(_asks)
    bots = psutil.Process(served.process.pid).children()
    for bot in bots:
        bot.suspend()
    try:
        waiting = [
            ann,
            *(served.seated("tic-tac-toe", ["human", "greedy"])[1][0] for _ in bots[1:]),
        ]
        for tab in waiting:  # one for each process that there was
            tab.move()
        ann.ask("ping")
        _, (cy,) = served.seated("tic-tac-toe", ["human", "greedy"])
        cy.move()
        cy.until(_asks)
        assert len(moves(served, table)) == 3
    finally:
        for bot in bots:
            bot.resume()
    ann.until(_asks)


def test_after_a_fault_the_host_mends_the_rules_and_the_game_goes_on(workshop):
    workshop.file.write_text(changed("do: move card to pile", "do: me.points = 1 / me.points"))
    table, (ann, bo) = workshop.seated("small.yaml", PEOPLE)
    _, (cy, _) = workshop.seated("tic-tac-toe", PEOPLE)
    ann.move()
    assert bo.until(lambda page: "fault" in page) and "small.yaml" not in "".join(bo.received)
    workshop.host.until(lambda _: "small.yaml:" in workshop.listing(table).get("problem", ""))
    assert "refused" not in cy.move()

    workshop.file.write_text(changed("do: move card to pile", "do: move card to pyle"))
    broken = workshop.host.until(lambda page: page["rulesets"][0].get("broken"))
    assert 'did you mean "pile"?' in broken["rulesets"][0]["diagnostics"][0]
    assert "mistake" in workshop.host.ask("new_rules", table=table)["refused"]
    workshop.file.write_text(GAME)
    workshop.host.until(lambda _: workshop.listing(table).get("outdated"))
    assert workshop.host.ask("new_rules", table=table).keys() == {"id"}
    ann.move()
    assert bo.until(_asks) and bo.notices == ["The game goes on under new rules."]

    workshop.file.write_text(changed("choose: [lay, score]", "may: score"))
    assert "Move 1 is no longer legal" in workshop.host.ask("new_rules", table=table)["doubts"][0]
    assert len(moves(workshop, table)) == 1
    workshop.host.ask("new_rules", table=table, sure=True)
    kept = [json.loads(one.read_text()) for one in workshop.folder.glob(f"{table}.*.json")]
    assert sorted(len(one["moves"]) for one in kept) == [0, 1]


def test_saving_a_sheet_offers_the_new_rules(folder):
    run("new", "mine", "--like", "deck-builder")
    with Served(folder / "tables", "mine.yaml") as served:
        served.seated("mine.yaml", ["human", "random"])
        sheet = folder / "mine.csv"
        sheet.write_text(sheet.read_text().replace("2", "3", 1))
        assert served.host.until(lambda page: page["tables"][0].get("outdated"))
        served.kill()
        (served.folder / "junk.table").write_text("{")
        served.start()
        assert "junk.table" in served.host.page["problems"][0]

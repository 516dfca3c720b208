"""Races: one key, timed from the drawing of the card, on a screen that gives nothing away."""

import asyncio

from playing import unsaved_match, zone
from tablerules.match.session.device import Device
from tablerules.terminal.screen.display import Input, now
from terminal.screen.visitor import advance, against_bots, at_table, match_from

SNAP = """
enums: {colour: [red, green]}
play:
  - repeat: 2
    do:
      - {choose: flip, who: seat(1)}
      - {race: call, tie: 10, limit: LIMIT, do: say Done.}
actions:
  flip: {do: say Flipped.}
  call: {with: {colour: colour}, keys: r s, right: colour == red}
"""


def snap(seats, limit=60_000):
    return match_from(SNAP.replace("LIMIT", str(limit)), seats)


def reactions(match):
    return {s.seat: (s.move, s.after_ms) for s in match.recording.steps if s.move != "flip"}


def test_a_reaction_is_timed_from_the_drawing_and_an_early_key_does_not_count():
    match = snap(["human", "random"])

    async def script(visitor):
        await asyncio.sleep(0.3)
        before = now()
        await visitor.press("enter")
        await visitor.display.drawn()
        visitor.display._receive(Input("s", before))
        await visitor.settle()
        assert visitor.racing and not reactions(match)
        await asyncio.sleep(0.1)
        await visitor.press("r")
        move, after_ms = reactions(match)[0]
        assert move == "call red" and 100 <= after_ms <= (now() - before) * 1000

    at_table(match).visit(script)


def test_the_time_runs_out_and_a_late_key_opens_nothing():
    match = snap(["human", "random"], limit=50)

    async def script(visitor):
        await visitor.press("enter")
        await visitor.until(lambda: "The race is over" in visitor.text)
        await visitor.press("r", "enter")
        assert reactions(match)[0] == ("wait", None) and "The race is over" in visitor.text
        await visitor.press("space", "space", "r")
        assert "Rules" in visitor.text

    at_table(match, pace=100).visit(script)


def test_people_who_share_the_keyboard_buzz_and_then_answer_in_that_order():
    match = snap(["human", "human"])
    first, second = Device(match).buzzers

    async def script(visitor):
        await visitor.press("enter", "r")
        assert f"{first} seat 1" in visitor.text and f"{second} seat 2" in visitor.text
        await visitor.press(second, first)
        assert "Seat 2, answer!" in visitor.text
        await asyncio.sleep(0.3)
        await visitor.press("s")
        assert "Seat 1, answer!" in visitor.text
        await visitor.press("r")
        made = reactions(match)
        assert (made[0][0], made[1][0]) == ("call red", "call green")
        assert 300 <= made[1][1] <= (now() - started) * 1000  # the slow answer counts
        await visitor.press(first)  # it is `q`, which at other tables leaves
        assert not visitor.left

    started = now()
    at_table(match).visit(script)


def test_the_keys_are_the_same_whether_or_not_a_reaction_is_due():
    feet = []

    async def script(visitor):
        assert "A race comes next" in visitor.text and "pile" not in visitor.text
        await visitor.press("enter")
        feet.append(visitor.text.partition("React, or let it pass.")[2])

    for due in (False, True):
        match = against_bots("muecke-mit-tuecke", 4, seed=1)
        advance(
            match,
            lambda s, due=due: 0 in s.to_move and s.race and bool(s.right_reactions(0)) == due,
        )
        at_table(match).visit(script)
    assert feet[0] == feet[1] and "m moo" in feet[0] and "f seat 4" in feet[0]


def test_the_clock_starts_only_once_the_card_has_gone_to_the_terminal():
    match = snap(["human", "random"])
    order = []

    async def script(visitor):
        display, paint, drawn = visitor.display, visitor.display._display, visitor.display.drawn

        def painting(screen, update):
            if update is not None and visitor.racing:
                order.append("painted")
            paint(screen, update)

        async def starting():
            time = await drawn()
            order.append("started")
            return time

        display._display, display.drawn = painting, starting
        await visitor.press("enter")

    at_table(match).visit(script)
    assert order[0] == "painted" and "started" in order


def test_a_watcher_sees_each_flipped_card_before_the_bots_take_it():
    match = unsaved_match("muecke-mit-tuecke", ["random"] * 3, seed=1)

    async def script(visitor):
        await visitor.press("space")
        assert match.state.race and "The bots may react." in visitor.text
        assert zone(match.state.view(0), "seat 1 pile")[0].split()[0] in visitor.text

    at_table(match, pace=100).visit(script)

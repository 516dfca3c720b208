"""Long games and many legal moves

Two people play generated rulesets at random, and each move is saved. The first rows compare move
5,000 with move 500. The others compare about 4,900 legal moves with a tenth as many: numbers, and
sets of four cards. A side's time is the mean of a round of moves, so rare and costly steps count.
Memory is the peak that Python allocates in such a round. The server's work is done without its
sockets.
"""

import asyncio
import gc
import io
import tempfile
import tracemalloc
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from random import Random
from unittest import mock

from benchmarks.generated import Size, ruleset
from benchmarks.page import Row
from benchmarks.timing import in_turns, seconds_of, short
from tablerules.match.session.match import Match
from tablerules.match.session.replay import Replay
from tablerules.match.session.seats import SeatNames
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.records.storage import SaveFile
from tablerules.source.ruleset_source import read_resolved
from tablerules.terminal.plain.dialogue import Dialogue
from tablerules.terminal.plain.narrator import Narrator
from tablerules.web.tables.feed import OpenTabs
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord, new_key
from terminal.screen.visitor import at_table

PEOPLE = ["human"] * 2
ENDLESS = 10**6
SETS = """format: 1
name: Sets
players: 2
cards: {card: {one_per: {value: 1..60}}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
setup: [move card to deck, shuffle deck, {for: p in players, do: "move top(deck, %d) to p.hand"}]
play: {turns: clockwise, until: empty(deck), do: [choose: swap]}
actions:
  swap:
    with: {cards: "subsets(me.hand, 4)"}
    do: [move cards to deck, shuffle deck, "move top(deck, 4) to me.hand"]
scoring: {cards: count(me.hand)}
"""


def any_move(state, random):
    return state.to_move[0], random.choice(state.moves(state.to_move[0]))


# Each use is a generator. It sets itself up, and then makes one step each time that it is asked.


def api_moves(recording, random, folder):
    state, read = recording.state, 0
    while True:
        state.apply(*any_move(state, random))
        read += len(state.events(0, read))
        yield state.view(0), state.choices(state.to_move[0])


def api_clones(recording, random, folder):
    while True:
        yield recording.state.clone().apply(*any_move(recording.state, random))


def plain_play(recording, random, folder):
    match = Match(recording, PEOPLE, SaveFile(folder / "plain.json"))
    narrator = Narrator(match)
    dialogue = Dialogue(match, narrator)
    while True:
        seat, move = any_move(match.state, random)
        with redirect_stdout(io.StringIO()), mock.patch("sys.stdin", io.StringIO(f"{move}\n")):
            narrator.turn_to(seat)
            narrator.news()
            dialogue.decide(seat)
        yield


def full_screen(recording, random, folder):
    match = Match(recording, PEOPLE, SaveFile(folder / "screen.json"))
    visitor = at_table(match, size=(120, 40))
    session = visitor.display.run_test(size=visitor.size)

    async def sit_down():
        visitor.pilot = await session.__aenter__()
        await visitor.settle()

    async def move():
        made = len(recording.steps)
        while len(recording.steps) == made:
            await visitor.press("enter")

    with asyncio.Runner() as runner:
        runner.run(sit_down())
        try:
            while True:
                yield runner.run(move())
        finally:
            runner.run(session.__aexit__(None, None, None))


def served(recording, folder):
    seating = PEOPLE, ["Ann", "Bo"], [new_key(), new_key()]
    online = OnlineMatch(TableRecord("t", "", "", "", {}, *seating, begun=True), recording, folder)
    tabs = OpenTabs(online)
    for seat in (0, 1):
        tabs.admit(mock.Mock(send=len), seat)
    return online, tabs


def clicked(online, tabs, random):
    """Makes a whole move, which for a set takes a click on each card and one more."""
    seat = online.match.state.to_move[0]
    while not (option := random.choice(online.prompt(seat).options)).move:
        online.choose_member(seat, option.spots[0])
        tabs.publish()
    online.play(seat, option.move)
    tabs.publish()


def browser_moves(recording, random, folder):
    online, tabs = served(recording, folder)
    while True:
        yield clicked(online, tabs, random)


def browser_undos(recording, random, folder):
    online, tabs = served(recording, folder)
    while True:
        clicked(online, tabs, random)
        online.propose_undo(online.match.last_person)
        online.agree(0), online.agree(1), tabs.publish()
        clicked(online, tabs, random)
        seat = online.match.state.to_move[0]
        yield online.previews(seat).of(online.match.state.moves(seat)[0])


def replaying(recording, random, folder):
    replay = Replay(recording, SeatNames(PEOPLE))
    for stop in range(replay.last, 0, -1):
        yield replay.events(stop, 0), replay.scene(stop, 0), replay.story(0, stop, stop)


MOVES = {
    "A move in the API, with its events, view and choices": (api_moves, 32),
    "A move in plain play": (plain_play, 16),
    "A move on the full screen": (full_screen, 8),
    "A move in the browser": (browser_moves, 32),
}
ONLY_LATE = {
    "A clone and a move on it": (api_clones, 320),
    "A move, its undo, a move and a preview in the browser": (browser_undos, 4),
    "A step back in `replay`": (replaying, 16),
}


def played(text, moves):
    recording, random = Recording(new_start(read_resolved(text, "game.yaml"), seed=1)), Random(1)
    for _ in range(moves):
        recording.play(*any_move(recording.state, random))
    return recording


def peak_of(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def compared(measure, use, steps, sides, rounds):
    gc.collect()
    gc.freeze()  # What earlier rows have left would count in every search for garbage.
    with ExitStack() as stack:
        stack.callback(gc.unfreeze)

        def round_of(text, moves):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            going = stack.enter_context(closing(use(played(text, moves), Random(2), folder)))
            return lambda: all(next(going) is not going for _ in range(steps))

        large, small = (round_of(*side) for side in sides)
        ratio = in_turns(lambda: seconds_of(large), lambda: seconds_of(small), rounds)
        memory = short(peak_of(large) / peak_of(small))
    times = (short(1000 * seconds / steps) for seconds in (ratio.ours, ratio.theirs))
    return Row(measure, str(ratio), f"{' against '.join(times)} ms. Memory: {memory}")


def rows(brief):
    long, rounds = ruleset(Size(turns=ENDLESS)), 1 if brief else 3
    lengths = [(long, 1_000 if brief else 5_000), (long, 500)]
    for name, (use, steps) in (MOVES | ONLY_LATE).items():
        yield compared(f"{name}, late against early", use, steps, lengths, rounds)
    widths = {
        "numbers": [(ruleset(Size(turns=ENDLESS, legal_moves=n)), 0) for n in (4_900, 490)],
        "sets": [(SETS % hand, 0) for hand in (20, 12)],
    }
    for kind, sides in widths.items():
        for name, (use, _) in MOVES.items():
            yield compared(f"{name}, with ten times the {kind}", use, 2, sides, rounds)

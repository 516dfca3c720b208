"""The server

`serve` runs 100 tables on loopback for 40 s. Each makes a move every two seconds: twenty are late
in Forest Shuffle, and the rest play the other three games. Every seat is a socket of its own. A
move is timed by the clock, from its sending until the last seat that it changes anything for has
its update. The idle server gets the same mix of moves, one at a time, and then gets it again beside
a table whose slow rules never rest. At the end all tables are closed, and as many new ones make as
many moves. This needs a quiet machine.
"""

import asyncio
import json
import tempfile
import time
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect

from benchmarks.page import Row
from benchmarks.timing import short
from tablerules.game.internals import rules_of, table_of
from tablerules.records.recording import Recording, Start
from tablerules.web.host.watched_ruleset import WatchedRuleset
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord, new_key
from web.serving import Served, followed

PLAYERS = {"forest-shuffle": 2, "maulwurf": 2, "limits": 4, "muecke-mit-tuecke": 4}
FOREST, *OTHERS = PLAYERS
LATE = 0.4  # of the deck is left when the measuring begins
EVERY = 2.0
SLOW = """format: 1
name: Slow
players: 1
variables: {points: {per: player, start: 0}}
play: {turns: clockwise, until: seat(1).points < 0, do: [choose: work]}
actions:
  work:
    do: me.points += count(a in 1..700 where
      count(b in 1..700 where (a * b + me.points) % 7 == 0) > 99)
endings: {finished: {result: win}}
scoring: {points: me.points}
"""


class Seat:
    async def sit(self, served, key):
        self.page, self.updates, self._answers, self._ids = {}, [], {}, count(1)
        self.socket = await connect(
            f"ws://127.0.0.1:{served.port}/socket", proxy=None, ping_interval=None
        )
        await self.socket.send(json.dumps({"page": "table", "key": key}))
        self.reader = asyncio.create_task(self._read())
        await self.ask("ping")
        return self

    async def _read(self):
        async for text in self.socket:
            now, message = time.perf_counter(), json.loads(text)
            if "gone" in message:
                assert "has closed this table" in message["gone"], message
                return
            if "frames" in message:
                self.page = followed(self.page, message)
                self.updates.append((now, len(text)))
            elif "id" in message:
                self._answers.pop(message["id"]).set_result(message)

    async def ask(self, do, **fields):
        number = next(self._ids)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        await self.socket.send(json.dumps({"do": do, "id": number, **fields}))
        return await answer


class Table:
    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)

    async def open(self, served, record=None):
        if record:
            self.id, self.seats = record.id, [await Seat().sit(served, key) for key in record.keys]
            return self
        seats = ["human"] * PLAYERS.get(self.game, 1)
        options = {"limit_ms": 20_000} if self.game == "muecke-mit-tuecke" else {}
        opened = served.open(self.game, seats, **options)
        self.id, invite = opened["table"], opened["invite"]
        self.seats = [await Seat().sit(served, invite) for _ in seats]
        for number, seat in enumerate(self.seats):
            await seat.ask("join", name=f"P{number}")
        return self

    async def close(self, served):
        answer = served.host.ask("close", table=self.id)
        assert answer.keys() == {"id"}, answer
        for seat in self.seats:
            await seat.reader

    def _liking(self, option):
        """Players who grow forests, and are in no hurry to end a game."""
        if self.game == FOREST:
            is_sapling = "sapling" in option["label"] or "warning" in option
            return 2 * (option["action"] == "play") - 3 * is_sapling + self.random.random()
        return (
            2 * option.get("refuses", 0) - (option["action"] == "challenge") + self.random.random()
        )

    async def move(self, settle=0.5):
        """Its seconds and the sizes of its updates, or None if nobody is asked."""
        seat = next((one for one in self.seats if "prompt" in one.page), None)
        if seat is None:
            await asyncio.sleep(settle)
            return None
        options = seat.page["prompt"]["options"]
        best = max(range(len(options)), key=lambda number: self._liking(options[number]))
        for one in self.seats:
            one.updates.clear()
        start = time.perf_counter()
        answer = await seat.ask("move", turn=seat.page["turn"], option=best)
        confirmed = time.perf_counter()
        await asyncio.sleep(settle)
        updates = [one.updates[0] for one in self.seats if one.updates]
        arrived = max([confirmed, *(when for when, _ in updates)])
        return (arrived - start, [size for _, size in updates]) if len(answer) == 1 else None


def late_forests(folder, count):
    """Their entries, with the games saved as if a server had been stopped."""
    ruleset, records = WatchedRuleset(FOREST), []
    ruleset.refresh()
    source, game = ruleset.version.source, ruleset.version.game(PLAYERS[FOREST], {})
    for seed in range(count):
        recording, random = Recording(Start(source, game, seed)), Random(seed)
        state, deck = recording.state, rules_of(game).zone_kinds["deck"].zones_of(0)[0]
        dealt = len(table_of(state).zones[deck])
        while len(table_of(state).zones[deck]) > LATE * dealt:
            liking = {
                move: 2 * move.startswith("play") - 3 * ("sapling" in move) + random.random()
                for move in state.moves(state.to_move[0])
            }
            recording.play(state.to_move[0], max(liking, key=liking.get))
        seating = ["human"] * 2, ["Ann", "Bo"], [new_key(), new_key()]
        records.append(TableRecord(f"late-{seed}", FOREST, game.name, "", {}, *seating, begun=True))
        OnlineMatch(records[-1], recording, folder).save_everything()
    return records


async def opened(served, forests):
    others = cycle(OTHERS)
    return [
        await Table(next(others), n).open(served)
        if n % 5
        else await Table(FOREST, n).open(served, forests[n // 5])
        for n in range(5 * len(forests))
    ]


async def one_at_a_time(tables):
    return [found[0] for table in tables if (found := await table.move(settle=0.03))]


async def beside_a_slow_table(served, tables):
    slow, steps = await Table("slow.yaml", 0).open(served), []
    moving = asyncio.create_task(one_at_a_time(tables))
    while not moving.done():
        steps.append((await slow.move(settle=0))[0])
    await slow.close(served)
    return moving.result(), median(steps)


async def all_at_once(tables, seconds):
    times, sizes = [], []

    async def keep_moving(table):
        moment = time.perf_counter() + table.random.random() * EVERY
        for _ in range(int(seconds / EVERY)):
            await asyncio.sleep(moment - time.perf_counter())
            moment += EVERY
            if found := await table.move():
                times.append(found[0])
                sizes.extend(found[1] if table.game == FOREST else ())

    await asyncio.gather(*map(keep_moving, tables))
    return times, sizes


async def measure(served, forests, seconds):
    server, half = psutil.Process(served.process.pid), len(forests) // 2

    def usage():
        return sum(server.cpu_times()[:2]), server.memory_info().rss / 1e6

    tables = await opened(served, forests[:half])
    idle, before = await one_at_a_time(tables), usage()
    (busy, sizes), after = await all_at_once(tables, seconds), usage()
    beside, slow_step = await beside_a_slow_table(served, tables)
    for table in tables:
        await table.close(served)
    tables = await opened(served, forests[half:])
    await all_at_once(tables, seconds)
    return [
        Row("A move on the idle server", *median_and_tail(idle)),
        Row(f"A move at {len(tables)} tables", *median_and_tail(busy)),
        Row("19 in 20 of those, against the idle median", short(tail(busy) / median(idle))),
        Row(
            "A move beside a slow table, against the idle server",
            short(median(beside) / median(idle)),
            f"{', '.join(median_and_tail(beside))}. A slow step takes {1000 * slow_step:.0f} ms",
        ),
        Row(
            "The server's CPU time for a move",
            f"{1000 * (after[0] - before[0]) / len(busy):.1f} ms",
        ),
        Row(
            f"Memory after {len(busy):,} moves, against before them",
            f"{after[1] / before[1]:.2f}",
            f"{after[1]:.0f} against {before[1]:.0f} MB",
        ),
        Row(
            "Memory after the second set of tables, against the first",
            f"{usage()[1] / after[1]:.2f}",
            f"{usage()[1]:.0f} against {after[1]:.0f} MB",
        ),
        Row(
            "An update late in Forest Shuffle",
            f"{median(sizes):,.0f} bytes",
            f"At most {max(sizes):,}",
        ),
    ]


def tail(times):
    return quantiles(times, n=20)[-1]


def median_and_tail(times):
    return (
        f"{short(1000 * median(times))} ms",
        f"19 in 20 within {1000 * tail(times):.0f} ms",
    )


def rows(brief):
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "tables").mkdir()
        forests = late_forests(folder, 2 if brief else 40)
        (slow := Path(scratch) / "slow.yaml").write_text(SLOW)
        with Served(folder, slow, *PLAYERS) as served:
            return asyncio.run(measure(served, forests, seconds=4 if brief else 40))

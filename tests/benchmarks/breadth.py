"""Breadth

Every command and the Python API run on each bundled game but the variants, on the drafts, and on
generated rulesets. A large one has ten times the cards, actions, legal moves or turns of a small
one. Each use runs once, in a fork of a process that has imported everything, so the start is left
out, and a busy machine can change a ratio by half. Memory is the growth of that fork, and counts as
at least 5 MB. What is done for each move counts for the whole game where sizes are compared, and
for one move where games are. Only the worst ratios stand here. `python -m benchmarks.breadth`
prints all, or those of the uses and the rulesets that it is given.
"""

import gc
import json
import os
import pickle
import pkgutil
import re
import statistics
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

import psutil

import tablerules
from benchmarks.generated import Size, ruleset
from benchmarks.page import Row
from benchmarks.timing import short
from commands import run
from tablerules.bots import Seat, make_bot
from tablerules.fast.instance import require_fast_engine
from tablerules.source.bundled import bundled_rulesets
from web.serving import Served

SMALL = {"cards": 100, "actions": 20, "legal_moves": 100, "turns": 100}
GAMES = {name: path for name, path in bundled_rulesets().items() if path.parent.name != "variants"}
DRAFTS = sorted((Path(__file__).parents[1] / "drafts").glob("*.yaml"))
GAMES |= {f"drafts/{path.stem}": path for path in DRAFTS}
FEWEST_MEGABYTES = 5  # A fork's first ones come from what its parent has freed.
SHOWN = 6  # rows of each comparison
RUNS, RUN = 3, 5  # The API is called in so many runs of so many moves.
FEW_GAMES = "--games 20 --jobs 1"
# In this order, as `play` saves the game that the next two read.
COMMANDS = {
    "new": "new {scratch}/variant --extends {game}",
    "validate": "validate {game}",
    "test": "test {game}",
    "show": "show {game}",
    "rules": "rules {game}",
    "rules --out": "rules {game} --out {scratch}/rules.pdf",
    "print": "print {game} --out {scratch}/cards.pdf",
    "play": "play {game} --seats {bots} --seed 1 --save {scratch}/saved.json",
    "resume": "resume {scratch}/saved.json",
    "replay": "replay {scratch}/saved.json",
    "simulate": f"simulate {{game}} --seats random {FEW_GAMES}",
    "compare": f"compare {{game}} {{game}} --seats random {FEW_GAMES}",
    "playtest": f"playtest {{game}} --training 0.001 {FEW_GAMES}",
}
FOR_EACH_MOVE = {
    "moves": lambda state, seat: state.moves(seat),
    "choices": lambda state, seat: state.choices(seat),
    "view": lambda state, seat: state.view(seat),
    "scores": lambda state, seat: state.scores,
    "clone": lambda state, seat: state.clone(),
    "view(remember)": lambda state, seat: state.view(seat, remember=True),
    "sample": lambda state, seat: state.sample(seat, 1),
}
# These go through all that has happened so far.
FOR_A_GAME = {
    "events": lambda state, seat: state.events(seat),
    "knowledge": lambda state, seat: state.knowledge(seat),
    "pickle": lambda state, seat: pickle.loads(pickle.dumps(state)),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0
    times: int = 1  # that a game would pay it


def forked(work, *arguments):
    """What `work` returns in a process of its own, its CPU time, and its peak of memory."""
    with tempfile.TemporaryFile() as answer:
        if not (child := os.fork()):
            try:
                pickle.dump(work(*arguments), answer)
                answer.flush()
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        used = os.wait4(child, 0)[2]
        answer.seek(0)
        return pickle.load(answer), used.ru_utime + used.ru_stime, used.ru_maxrss / 1000


def cost_of(work, *arguments):
    """None where the work says that the game has nothing for it, such as no cards to print."""
    (_, *idle), (is_done, *busy) = forked(bool), forked(work, *arguments)
    return Cost(busy[0] - idle[0], busy[1] - idle[1]) if is_done else None


def command(words, folder):
    os.chdir(folder)
    done = run(*words)
    assert done.status == 0 or words[0] in ("test", "print"), (words, done.err or done.out)
    return done.status == 0


def editing(path, scratch):
    """Opens the file in `lsp`, and asks for all that it can tell of the last member in it."""
    text, document = path.read_text("utf-8"), {"uri": path.as_uri()}
    *above, line = text[: [*re.finditer(r"\b(me|c|p|\))\.(?=[a-z])|\bto ", text)][-1].end()].split(
        "\n"
    )
    at = {"line": len(above), "character": len(line)}
    asked = {"textDocument": document, "position": at, "range": {"start": at, "end": at}}
    asked["context"] = {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1}
    opened = {"textDocument": document | {"languageId": "yaml", "version": 1, "text": text}}
    requests = ("codeAction", "completion", "hover", "definition", "references", "documentSymbol")
    messages = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": opened},
        *({"id": name, "method": f"textDocument/{name}", "params": asked} for name in requests),
        {"id": 1, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0"} | one) for one in messages)
    (scratch / "asked").write_text("".join(f"Content-Length: {len(b)}\r\n\r\n{b}" for b in bodies))
    sys.stdin, sys.stdout = open(scratch / "asked"), open(scratch / "told", "w")  # noqa: SIM115
    import_module("tablerules.editor.language_server").serve()
    sys.stdout.flush()
    assert (scratch / "told").read_text().count('"result":') == len(requests) + 2
    return True


def through_the_api(path):
    """Plays one game at random, and then again with each call at a few runs of its positions.

    A median leaves out the first calls of a run, which compile code and catch up on earlier moves.
    """
    game, choice, spent = tablerules.load(path), Random(1).choice, {}

    def timed(name, work, *arguments):
        began = time.process_time()
        result = work(*arguments)
        spent.setdefault(name, []).append(time.process_time() - began)
        return result

    state, bot = game.start(1), make_bot("random", game, 1)
    while not state.over:
        state.apply(state.to_move[0], choice(state.moves(state.to_move[0])))
    history, state = state.history, timed("start", game.start, 1)
    step, calls = max(1, len(history) // RUNS), FOR_A_GAME | FOR_EACH_MOVE
    calls["make_bot().choose"] = lambda state, seat: bot.choose(Seat(state, seat))
    for number, played in enumerate(history):
        if number % step < RUN:
            for name, work in calls.items():
                timed(name, work, state, played.seat)
        timed("apply", state.apply, *played)
    return {
        name: Cost(
            statistics.median(all_), 0, 1 if name in (*FOR_A_GAME, "start") else len(history)
        )
        for name, all_ in spent.items()
    }


def serving(path, players, scratch):
    """Opens a table, and makes its first ten moves."""
    with Served(scratch / "tables", path) as served:
        name, server = served.host.page["games"][0]["name"], psutil.Process(served.process.pid)
        before = sum(server.cpu_times()[:2]), server.memory_info().rss
        _, tabs = served.seated(name, ["human"] * players)
        for _ in range(10):
            if mover := next((t for t in tabs if t.ask("ping") and "prompt" in t.page), None):
                mover.move()
        seconds = max(0.01, sum(server.cpu_times()[:2]) - before[0])
        return Cost(seconds, (server.memory_info().rss - before[1]) / 1e6)


def costs(path, is_wanted):
    with tempfile.TemporaryDirectory() as folder:
        scratch, players = Path(folder), forked(lambda: tablerules.load(path).players)[0]
        values = {"game": path, "scratch": scratch, "bots": ",".join(["random"] * players)}
        found = forked(through_the_api, path)[0] if is_wanted("api") else {}
        found = {f"API {name}": cost for name, cost in found.items()}
        if is_wanted("load"):
            found["API load"] = cost_of(lambda: bool(tablerules.load(path)))
        for name, line in COMMANDS.items():
            if is_wanted(line.split()[0]):
                words = [word.format(**values) for word in line.split()]
                found[name] = cost_of(command, words, path.parent)
        if is_wanted("lsp"):
            found["lsp"] = cost_of(editing, path, scratch)
        if is_wanted("serve"):
            found["serve"] = serving(path, players, scratch)
    return {name: cost for name, cost in found.items() if cost}


def time_of(seconds):
    unit, factor = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{short(seconds * factor)} {unit}"


def large_against_small(parts, is_wanted, folder):
    for part in parts:
        both = []
        for number in (SMALL[part], 10 * SMALL[part]):
            (path := folder / f"{part}-{number}.yaml").write_text(ruleset(Size(**{part: number})))
            both.append(costs(path, is_wanted))
        for name, small in both[0].items():
            large, measure = both[1][name], f"`{name}` with {number:,} {part.replace('_', ' ')}"
            few, many = small.seconds * small.times, large.seconds * large.times
            detail = f"{time_of(many)} against {time_of(few)}"
            yield many / few, f"{measure}, against a tenth", detail
            if small.megabytes:
                detail = f"{large.megabytes:.0f} against {small.megabytes:.0f} MB"
                ratio = large.megabytes / max(FEWEST_MEGABYTES, small.megabytes)
                yield ratio, f"Memory of {measure}, against a tenth", detail


def against_the_median(games, is_wanted):
    found = {game: costs(GAMES[game], is_wanted) for game in games}
    for game, own in found.items():
        for name, cost in own.items():
            usual = statistics.median(one[name].seconds for one in found.values() if name in one)
            detail = f"{time_of(cost.seconds)} against {time_of(usual)}"
            yield cost.seconds / usual, f"`{name}` of `{game}`, against the median game", detail


def comparisons(names=()):
    """Both kinds of rows, each with the worst first."""
    rulesets = {*names} & {*SMALL, *GAMES} or {*SMALL, *GAMES}
    uses = {*names} - rulesets

    def is_wanted(use):
        return use in uses or not uses

    def worst_first(found):
        ranked = sorted(found, reverse=True)
        return [Row(measure, short(ratio), detail) for ratio, measure, detail in ranked]

    with tempfile.TemporaryDirectory() as folder:
        cache = {"XDG_CACHE_HOME": folder, "XDG_DATA_HOME": folder}  # It holds no trained bots.
        with mock.patch.dict(os.environ, cache):
            for module in pkgutil.walk_packages(tablerules.__path__, "tablerules."):
                import_module(module.name)
            require_fast_engine(), run("validate", "pig", "--playouts", 0)
            gc.freeze()
            parts, games = ([one for one in all_ if one in rulesets] for all_ in (SMALL, GAMES))
            yield worst_first(large_against_small(parts, is_wanted, Path(folder)))
            yield worst_first(against_the_median(games, is_wanted))


def rows(brief):
    for found in comparisons(("load", "api", "actions", "pig", "hearts") if brief else ()):
        yield from found[:SHOWN]


if __name__ == "__main__":
    for found in comparisons(sys.argv[1:]):
        for row in found:
            print(f"{row.figure:>6}  {row.measure:<76}  {row.detail}", flush=True)

"""Enumerates small games whose sentences try to tell secrets.

Two games that a seat cannot tell apart must show it the same: sentences, prompts, previews, hints,
workings and handles. For a longer run:

    PYTHONPATH=tests python tests/match/test_secrecy.py SEEDS [GAMES_OF_EACH]
"""

import json
import os
import random
import sys
from collections import Counter
from itertools import product

import yaml

from enumeration import TooLargeError, walk
from playing import completed
from small_rulesets import small_ruleset
from tablerules.knowledge import secret_reads
from tablerules.match.scenes.handles import Handles
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording, Start
from tablerules.source.ruleset_source import read_resolved

VALUES = [
    *("card", "card.n", "card.red", "top(deck)", "top(deck).n", "me.hand", "left(me).hand"),
    *("first(me.hand)", "first(me.hand) == card", "position(card, me.hand)", "zone(card)"),
    *("count(c in me.hand where c.red)", "sum(c.n for c in deck)", "count(deck)", "kept"),
    *("kept == card", "zone(first(thing))", "me.code", "max(c in me.hand by c.n)"),
]
TESTS = [
    *("card.red", "card.n > 2", "any(c.red for c in deck)", "kept == card", "me.code > 2"),
    *("first(me.hand) == card", "count(deck) > 0", "any(c.red for c in me.hand)"),
]
EFFECTS = [
    *("move card to row", "move card to deck", "move card to bottom of deck", "show card"),
    *("move card to left(me).hand", "show me.hand", "show deck to me", "shuffle deck"),
    *("kept = card", "me.code = card.n", "move deck to me.hand", "move card to row face down"),
    *("turn card face up", "tell_of(card, card.n)", "tell_of(top(deck), 1)", "end turn"),
    *("pick lot from deck + row + list(card)", "let worth = card.n"),
]


def sentence(rng, values):
    one, other = rng.sample(values, 2)
    return rng.choice([f"A $({one}).", f"B[ $({one})][ $({other})].", "C."])


def steps(rng, depth=0):
    made, names = [], []
    for _ in range(rng.randint(1, 3)):
        if depth < 2 and rng.random() < 0.4:
            inner = {"sentence": sentence(rng, VALUES + names * 6)}
            if rng.random() < 0.7:
                made.append({"if": rng.choice(TESTS), **inner, "then": steps(rng, depth + 1)})
            else:
                made.append({"for": "c in me.hand where c.red", **inner, "do": "count_on"})
        else:
            made.append(rng.choice(EFFECTS))
            names += [name for name in ("lot", "worth") if f" {name} " in made[-1]]
    return made


def ruleset(seed):
    rng = random.Random(seed)
    use = {"with": {"card": "me.hand"}, "do": steps(rng), "secret": rng.random() < 0.1}
    use["do"] += ["move card to row"] * (rng.random() < 0.3)
    if rng.random() < 0.7:
        use |= {"sentence": sentence(rng, VALUES), "remarks": {"card": sentence(rng, VALUES)}}
    if rng.random() < 0.3:
        use["require"] = {"fits": rng.choice(["card.red", "card.n > 1"])}
    parts = {
        "cards": {"thing": {"one_per": {"n": "1..4"}, "computed": {"red": "n % 2 == 0"}}},
        "zones": {
            "deck": {"holds": "thing", "seen_by": "nobody"},
            "row": {"holds": "thing", "seen_by": "everyone"},
            "hand": {"holds": "thing", "seen_by": "owner", "per": "player"},
        },
        "variables": {
            "kept": {"type": "thing or none"},
            "code": {"per": "player", "start": 0, "seen_by": rng.choice(["owner", "everyone"])},
            "turn": {"start": 0},
        },
        "procedures": {
            "tell_of(card, worth)": {
                "sentence": sentence(rng, VALUES + ["worth"] * 6),
                "do": "count_on",
            },
            "count_on": {"sentence": "D.", "do": "turn += 0"},
        },
        "setup": ["move thing to deck", "shuffle deck", "move top(deck, 2) to seat(1).hand"],
        "play": [
            "move top(deck) to seat(2).hand",
            {"turns": "clockwise", "until": "turn == 2", "do": ["turn += 1", {"may": "use"}]},
        ],
        "actions": {"use": use},
        "scoring": {
            "open": "sum(c.n for c in row)",
            "held": f"2 * count(c in {rng.choice(['me.hand', 'me.hand', 'deck'])} where c.red)",
        },
        "show_scores": rng.choice(["always", "at the end"]),
    }
    return completed("\n".join(f"{key}: {json.dumps(part)}" for key, part in parts.items()))


def with_sentences(seed):
    """A ruleset from the engine's own generator, with words wherever they can stand."""
    rng, parts = random.Random(seed), yaml.safe_load(small_ruleset(seed))
    values = ["top(deck)", "top(row).n", "code", "marked", "me.bid", "tally", "first(me.hand)"]
    values += ["(c for c in left(me).hand)", "zone(marked)", "marked.notch", "count(box)"]

    def add(node, names):
        for one in node.values() if isinstance(node, dict) else node:
            if isinstance(one, dict | list):
                add(one, names)
        if isinstance(node, dict) and node.keys() & {"then", "for", "while", "repeat", "secret"}:
            node["sentence"] = sentence(rng, values + names * 4)

    add(parts["play"], [])
    for action in parts["actions"].values():
        chosen = list(action.get("with", ()))
        add(action, chosen + ["c.n", "zone(c)"] * ("c" in chosen))
    return "".join(f"{key}: {json.dumps(part)}\n" for key, part in parts.items())


def shown(match, seat, hints):
    parts = {
        "sentences": match.story(seat),
        "workings": match.scores(seat),
    }
    if seat in match.state.to_move:
        previews = match.previews(seat)
        parts["prompt"] = match.prompt(seat), match.prompt(seat).options
        parts["previews"] = [previews.of(move) for move in match.state.moves(seat)]
        parts |= {"hint": match.hint(seat)} if hints else {}
    return parts


def leaks(text, most=None, hints=False):
    """The parts that differ within an information set, and how often each was compared.

    A hint's bot takes seconds to compile for each ruleset.
    """
    start = new_start(read_resolved(text, "game.yaml"), seed=0)
    first, found, compared, done = {}, {}, Counter(), set()
    try:
        games = [state for state in walk(start.game, 1500).states if state.over]
    except TooLargeError:
        return found, compared
    random.Random(0).shuffle(games)
    for game in games[:most]:
        begun = Start(start.source, start.game, 0, chance=tuple(game.chance_history))
        match = Match(Recording(begun), ["human"] * start.game.players)
        handles, read, events_before = [Handles(), Handles()], [0, 0], 0
        for move in (None, *game.history):
            if move:
                match.play(*move)
            state = match.state
            is_between = not move or len(state.events("all")) > events_before
            events_before = len(state.events("all"))
            for seat in (0, 1) if is_between else {0, 1} & {move.seat}:
                news, key = state.events(seat, read[seat]), (seat, state.knowledge(seat))
                read[seat] += len(news)
                followed = handles[seat].follow(match.scene(seat), news)
                if (world := (seat, *state.chance_history, *state.history)) in done:
                    continue
                done.add(world)
                parts = {"handles": followed, **shown(match, seat, hints)}
                if key in first:
                    compared.update(parts.keys())
                    compared["filled previews"] += any(parts.get("previews", ()))
                    compared["own sentences"] += any(
                        x.text[0] in "ABCD" for x in parts["sentences"]
                    )
                    found |= {
                        n: (first[key][n], part)
                        for n, part in parts.items()
                        if part != first[key].get(n, part)
                    }
                first.setdefault(key, parts)
    return found, compared


def test_a_seat_is_shown_only_what_it_knows():
    total = Counter()
    for seed, make in product(range(5), (ruleset, with_sentences)):
        found, compared = leaks(text := make(seed), most=16, hints=(seed, make) == (0, ruleset))
        assert found == {}, text
        total += compared
    assert len(+total) == 8


def test_the_check_catches_sentences_that_see_all(monkeypatch):
    monkeypatch.setattr(secret_reads, "unseen_cards", lambda *_: set())
    assert any("sentences" in leaks(ruleset(seed), most=16)[0] for seed in range(8))


if __name__ == "__main__":
    os.environ.setdefault("TABLERULES_TRAINING", "0.01")
    total, most = Counter(), int(sys.argv[2]) if sys.argv[2:] else None
    for seed, make in product(range(int(sys.argv[1])), (ruleset, with_sentences)):
        found, compared = leaks(make(seed), most, hints=seed % 5 == 0)
        total += compared + Counter(rulesets=bool(compared))
        for name, pair in found.items():
            print(f"{make.__name__}({seed}) leaks through {name}:", *pair, sep="\n  ", flush=True)
    print("compared:", dict(total))

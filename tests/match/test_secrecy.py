"""Enumerates small games whose sentences try to tell secrets.

Two games that a seat cannot tell apart must show it the same: sentences, prompts, previews, hints,
workings and handles. For a longer run: PYTHONPATH=tests python tests/match/test_secrecy.py 300
"""

import json
import random
import sys
from collections import Counter

from playing import completed
from tablerules.match import covers
from tablerules.match.handles import Handles
from tablerules.match.match import Match
from tablerules.match.starts import new_start
from tablerules.records.recording import Recording, Start
from tablerules.source.ruleset_source import read_ruleset_text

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


def sentence(rng, more=()):
    one, other = rng.sample([*VALUES, *more * 6], 2)
    return rng.choice([f"A $({one}).", f"B[ $({one})][ $({other})].", "C."])


def steps(rng, depth=0):
    made, names = [], []
    for _ in range(rng.randint(1, 3)):
        if depth < 2 and rng.random() < 0.4:
            inner = {"sentence": sentence(rng, names)}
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
        use |= {"sentence": sentence(rng), "remarks": {"card": sentence(rng)}}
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
            "tell_of(card, worth)": {"sentence": sentence(rng, ["worth"]), "do": "count_on"},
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


def whole_games(state, moves=()):
    """Each game as its outcomes and its moves."""
    if state.over:
        yield state.chance_history, moves
    for outcome in state.chance_outcomes():
        following = state.clone()
        following.apply_chance(outcome)
        yield from whole_games(following, moves)
    for seat in state.to_move[:1]:
        for move in state.moves(seat):
            following = state.clone()
            following.apply(seat, move)
            yield from whole_games(following, (*moves, (seat, move)))


def shown(match, seat, handles, news):
    parts = {
        "sentences": match.story(seat),
        "handles": handles.follow(match.scene(seat), news),
        "workings": match.scores(seat),
    }
    if seat in match.state.to_move:
        previews = match.previews(seat)
        parts["prompt"] = match.prompt(seat)
        parts["previews"] = [previews.of(move) for move in match.state.moves(seat)]
        parts["hint"] = match.hint(seat)
    return parts


def leaks(seed, most=None):
    """The parts that differ within an information set, and how often each was compared."""
    start = new_start(read_ruleset_text(ruleset(seed), "game.yaml"), seed=0)
    games = list(whole_games(start.game.start(chance="manual")))
    random.Random(seed).shuffle(games)
    first, found, compared, done = {}, {}, Counter(), set()
    for outcomes, moves in games[:most]:
        begun = Start(start.source, start.game, 0, chance=tuple(outcomes))
        match = Match(Recording(begun), ["human"] * 2)
        handles, read = [Handles(), Handles()], [0, 0]
        for move in (None, *moves):
            if move:
                match.play(*move)
            state = match.state
            for seat in (0, 1):
                news, key = state.events(seat, read[seat]), state.knowledge(seat)
                read[seat] += len(news)
                world = seat, *state.chance_history, *state.history
                if world in done:
                    handles[seat].follow(match.scene(seat), news)
                    continue
                done.add(world)
                parts = shown(match, seat, handles[seat], news)
                for name, part in parts.items():
                    compared[name] += key in first
                    if first.get(key, parts)[name] != part:
                        found[name] = first[key][name], part
                compared["filled previews"] += key in first and any(parts.get("previews", ()))
                own = (line.text[0] in "ABCD" for line in parts["sentences"])
                compared["own sentences"] += key in first and any(own)
                first.setdefault(key, parts)
    return found, compared


def test_a_seat_is_shown_only_what_it_knows():
    total = Counter()
    for seed in range(8):
        found, compared = leaks(seed, most=24)
        assert found == {}, ruleset(seed)
        total += compared
    assert len(+total) == 8


def test_the_check_catches_sentences_that_see_all(monkeypatch):
    monkeypatch.setattr(covers, "sees", lambda *_: True)
    assert any("sentences" in leaks(seed, most=24)[0] for seed in range(8))


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1])):
        found, compared = leaks(seed, int(sys.argv[2]) if sys.argv[2:] else None)
        total += compared
        for name, pair in found.items():
            print(f"ruleset {seed} leaks through its {name}:", *pair, sep="\n  ", flush=True)
    print("compared:", dict(total))

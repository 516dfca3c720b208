"""Plays the same random games in both engines, and compares all that they offer and hold.

For a long run: python tests/fast/lockstep.py GAMES [RULESET...]
"""

import random
import sys

from tablerules import RulesetError
from tablerules.compiler.loader import Compiled
from tablerules.compiler.wasm.build import Build
from tablerules.engine.moves.decisions import legal_moves
from tablerules.engine.moves.stages import DONE
from tablerules.fast.image import part_types
from tablerules.fast.runtime import machine, scores, states
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime import table as state
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of
from tablerules.fast.subset import Stop
from tablerules.game.internals import program_of, table_of
from tablerules.model.types import TEXT, FaceOf, MapOf, certain
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.ruleset_source import read_ruleset

ENTRIES = (machine.start, machine.apply, scores.scores, scores.verdict, states.collect_garbage)
FAULT = "fault"


class Lockstep:
    def __init__(self, game, interpreted=False, entries=(), build=None):
        self.game, self.build = game, build or Build(game)
        self.fast = self.build.link([*ENTRIES, *entries], interpreted)
        self.texts = [*self.build.image.texts]
        self.actions = {record: one for one, record in self.build.program.actions.items()}

    def value(self, word, type_):
        """A word as the referee has it."""
        type_ = certain(type_)
        if word == NONE:
            return None
        if isinstance(type_, FaceOf):
            return card_of(word), index_of(word)
        if parts := part_types(type_):
            last = len(parts) - 1
            items = [self.value(one, parts[min(n, last)]) for n, one in enumerate(Items(word))]
            return dict(items) if isinstance(type_, MapOf) else tuple(items)
        return self.texts[word] if type_ is TEXT else word

    def fast_offers(self, seat):
        found = []
        for group in state.draft_of(seat).groups:
            stage, number = group.stage, group.stage.action.number
            if stage.picks in (fixed.NO_ITEM, fixed.DONE):
                found.append((number, None, DONE if stage.picks == fixed.DONE else None))
                continue
            type_ = self.actions[stage.action].choices[stage.number].source.type.item
            found += [(number, stage.number, self.value(one, type_)) for one in group.items]
        assert len(found) == state.draft_of(seat).count
        return found

    def compare_offers(self, table):
        assert state.table.to_move == next(iter(table.drafts), fixed.NOBODY)
        assert state.table.over == table.over
        for seat in range(table.rules.players):
            assert self.fast_offers(seat) == referee_offers(table, seat)

    def compare_tables(self, table):
        assert [tuple(cards) for cards in state.piles()][1:] == table.zones[1:]
        assert state.table.draws == table.draws
        for token, record in enumerate(table.cards):
            card = state.card_at(token)
            assert (card.zone, card.kind) == (table.where[token], table.kinds[token])
            assert state.record_at(card.look)[1] == record[1]
            turned = {state.FACED: None, state.FACE_UP: True, state.FACE_DOWN: False}
            assert turned.get(card.facing, "plain") == table.turned.get(token, "plain")
        for variable in table.rules.variables.values():
            for slot in map(variable.slot, variable.owners):
                assert self.value(state.values()[slot], variable.type) == table.values[slot]

    def both(self, in_referee, function, *arguments):
        """The two results. If one engine finds a fault, so must the other."""
        try:
            expected = in_referee()
        except RulesetError:
            expected = FAULT
        try:
            found = self.fast.call(function, *arguments)
        except Stop:
            found = FAULT
        assert (found is FAULT) == (expected is FAULT), (expected, found)
        return expected, found

    def play(self, seed, most_moves=2_000):
        """Returns the referee's last state, or FAULT."""
        game, _ = self.both(lambda: self.game.start(seed), machine.start, seed)
        return game if game is FAULT else self.play_on(game, random.Random(seed), most_moves)

    def play_on(self, game, rng, most_moves):
        with self.fast.memory.in_use():
            for number in range(most_moves):
                self.compare_offers(table_of(game))
                if game.over:
                    break
                if number % 32 == 0:
                    self.compare_tables(table_of(game))
                if rng.random() < 0.1:
                    self.fast.call(states.collect_garbage)
                if rng.random() < 0.03:
                    self.fast.take_over(table_of(game))
                    self.compare_offers(table_of(game))
                if self.move(game, rng) is FAULT:
                    return FAULT
            self.compare_tables(table_of(game))
            expected, totals = self.both(lambda: game.scores, scores.scores)
            if expected is FAULT:
                return FAULT
            assert list(Items(totals)) == expected
            if game.over:
                results, verdict = self.both(lambda: game.results, scores.verdict, Items(totals))
                if results is FAULT:
                    return FAULT
                verdict = scores.Standings(verdict)
                for result, bits in (("win", verdict.winners), ("draw", verdict.drawn)):
                    assert bits == sum(1 << n for n, one in enumerate(results) if one == result)
                names = [one.name for one in program_of(self.game).checked.endings]
                assert [*names, None][verdict.ending] == game.ending
        return game

    def move(self, game, rng):
        seat = rng.choice(game.to_move)
        moves = game.moves(seat)
        move = rng.randrange(len(moves))
        time = rng.choice([None, 0, 10, 10, 60, 900, 10**6]) if game.race else None
        timed = state.UNTIMED if time is None else time
        return self.both(
            lambda: game.apply(seat, moves[move], time), machine.apply, seat, move, timed
        )[0]


def referee_offers(table, seat):
    found = []
    for _, action, values, item in legal_moves(table, seat):
        stage = len(values) - 1 - action.arguments if action.stages and item is not DONE else None
        if stage is not None and action.stages[stage].is_left_out([item]):
            stage = None
        found.append((fixed.NOBODY if action.refusal else action.number, stage, item))
    return found


def at_each_player_count(name):
    source = read_ruleset(name)
    return [Compiled(source, players).game for players in Compiled(source).rules.player_range]


if __name__ == "__main__":
    total = 0
    for name in sys.argv[2:] or bundled_rulesets():
        for game in at_each_player_count(name):
            lockstep = Lockstep(game)
            results = [lockstep.play(seed) for seed in range(int(sys.argv[1]))]
            total += len(results)
            print(f"{name}, {game.players} players: {results.count(FAULT)} faults")
    print(f"The engines agree on {total:,} games.")

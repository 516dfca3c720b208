"""Lets OpenSpiel judge the bots: their exploitability in poker, and a match at gin rummy."""

import re

import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability

from benchmarks.matches import Played, load, trained_bot
from classics.translations import GIN_CARDS, TRANSLATIONS
from tablerules.bots import Seat
from tablerules.bots.compiled.workspace import workspace
from tablerules.bots.compiled_bot import agent_for
from tablerules.game.internals import program_of


def their_words(translation, state):
    actions = state.legal_actions()
    words = (state.action_to_string(state.current_player(), one) for one in actions)
    return dict(zip((re.sub(translation.noise, "", one) for one in words), actions, strict=True))


def exploitable_by(name, training_seed):
    """In chips for a game: the mean of what a best reply wins from each seat."""
    translation, game = TRANSLATIONS[name], load(name, 2)
    theirs = pyspiel.load_game(translation.game)
    table, bot = policy.TabularPolicy(theirs), trained_bot("learned", game, 0, training_seed)
    for known, chances in zip(table.states, table.action_probability_array, strict=True):
        ours, replayed = game.start(chance="manual"), theirs.new_initial_state()
        for action in known.history():
            offered = their_words(translation, replayed)
            options = ours.chance_outcomes() or ours.moves(ours.to_move[0])
            [text] = [one for one in options if offered[translation.words[one]] == action]
            ours.apply_chance(text) if ours.chance_outcomes() else ours.apply(ours.to_move[0], text)
            replayed.apply_action(action)
        seat, offered = ours.to_move[0], their_words(translation, known)
        bot.choose(Seat(ours, seat))
        with agent_for(game, program_of(game))[0]._engine.memory.in_use():
            for move, chance in zip(ours.moves(seat), workspace.probs, strict=False):
                chances[offered[translation.words[move]]] = chance
        chances /= chances.sum()
    return exploitability.exploitability(theirs, table)


def against_the_simple_bot(games, training_seed):
    """A deal is left out if `hard` knocks where OpenSpiel overlooks that it may."""
    translation, game, played = TRANSLATIONS["gin-rummy"], load("gin-rummy", 2), Played()
    their_game = pyspiel.load_game(translation.game)
    for number in range(games):
        ours, theirs, seat = (
            game.start(seed=number // 2),
            their_game.new_initial_state(),
            number % 2,
        )
        bot = trained_bot("hard", game, number, training_seed)
        rival = pyspiel.make_simple_gin_rummy_bot(their_game.get_parameters(), 1 - seat)
        dealt = iter(deal_of(ours))
        while not ours.over:
            while theirs.is_chance_node():
                theirs.apply_action(their_words(translation, theirs)[GIN_CARDS[next(dealt)]])
            mover, offered = ours.to_move[0], their_words(translation, theirs)
            if mover == seat:
                move = bot.choose(Seat(ours, seat)).text
            else:
                action = rival.step(theirs)
                move = next(
                    one
                    for one in ours.moves(mover)
                    if offered.get(translation.words[one]) == action
                )
            if translation.words[move] not in offered:
                break
            theirs.apply_action(offered[translation.words[move]])
            ours.apply(mover, move)
        else:
            leads = [ours.scores[one] - ours.scores[1 - one] for one in (0, 1)]
            played.add([seat == 0, seat == 1], ours.winners or [0, 1], leads)
    return played


def deal_of(state):
    """The cards in the order in which OpenSpiel draws them."""
    zones = state.view("all").zones
    piles = [[one for one in zones if one.name == name] for name in ("hand", "pile", "stock")]
    return [card.label for each in piles for zone in each for card in reversed(zone.cards)]

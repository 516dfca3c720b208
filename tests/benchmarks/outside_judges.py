"""Lets OpenSpiel judge the bots: their exploitability in poker, and matches against its MCTS."""

import re
import statistics
import time

import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability

from benchmarks.matches import Played, load, trained_bot
from classics.translations import TRANSLATIONS
from tablerules.bots import Seat
from tablerules.bots.compiled.workspace import workspace
from tablerules.bots.compiled_bot import agent_for
from tablerules.game.internals import program_of

BOARDS = {"havannah": "havannah(board_size=4)", "hex": "hex(board_size=7)"}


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


def against_mcts(name, games, training_seed):
    """OpenSpiel's MCTS, with its solver, gets the playouts that fit into a mean move of `hard`."""
    game, theirs, played = load(name, 2), pyspiel.load_game(BOARDS[name]), Played()
    cells = theirs.new_initial_state().legal_actions()  # Both list them row by row.
    words = dict(zip(cells, game.start().moves(0), strict=True))
    actions, per_playout = {text: action for action, text in words.items()}, 1e-5
    trained_bot("hard", game, 0, training_seed).choose(Seat(game.start(), 0))
    for number in range(games):
        ours, state = game.start(seed=number), theirs.new_initial_state()
        bot = trained_bot("hard", game, number, training_seed)
        while not ours.over:
            seat, began = ours.to_move[0], time.process_time()
            if seat == number % 2:
                action = actions[bot.choose(Seat(ours, seat)).text]
                played.seconds.append(time.process_time() - began)
            else:
                playouts = max(100, int(statistics.mean(played.seconds) / per_playout))
                rollouts = pyspiel.RandomRolloutEvaluator(1, number)
                rival = pyspiel.MCTSBot(
                    theirs, rollouts, 2**0.5, playouts, 999, True, number, False
                )
                root = rival.mcts_search(state)
                action = root.best_child().action
                if root.explore_count == playouts:  # It stops early at a proof.
                    per_playout = (time.process_time() - began) / playouts
            ours.apply(seat, words[action])
            state.apply_action(action)
        played.wins.append((state.returns()[number % 2] + 1) / 2)
    return played

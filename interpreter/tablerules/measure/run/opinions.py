"""Asks a trained bot what it makes of a game in the referee, as the job does in its own games.

The bot is handed the real table, as its critic sees secrets. So no move may be made by this.
"""

from collections.abc import Callable

from tablerules.bots.compiled_bot import CompiledAgent, agent_for
from tablerules.fast.instance import Unavailable
from tablerules.fast.subset import Stop
from tablerules.game.game import State
from tablerules.game.internals import known_to, program_in, true_determinization
from tablerules.measure.arms import SeatedBot


def opinion(
    question: Callable[[CompiledAgent], int], bot: SeatedBot | None, state: State, seat: int
) -> int | None:
    """Return None if the bot has no policy, or if the table is beyond the fast engine."""
    if not (bot and bot.preset and bot.weights) or isinstance(bot.weights, str):
        return None
    roots = [true_determinization(state, seat)]
    try:
        agent, lock = agent_for(state.game, program_in(state))
        with lock:
            agent.player(bot.preset, bot.weights)
            is_loaded = agent.load(known_to(state, seat), roots, len(state.moves(seat)), 0)
            return question(agent) if is_loaded else None
    except (Stop, Unavailable):
        return None

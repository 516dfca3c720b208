"""Reads the odds of a policy that has a random weight for every feature there is."""

from tablerules.bots.compiled.network import add_row
from tablerules.bots.compiled.players import Player
from tablerules.bots.compiled.workspace import workspace
from tablerules.bots.compiled_bot import agent_for
from tablerules.game.internals import program_of


def with_random_weights(game):
    agent, _ = agent_for(game, program_of(game))
    engine, policy = agent._engine, agent._writer.new_policy()
    with engine.memory.in_use():
        policy.is_growing, policy.cut, policy.varies = True, 0.0, False
        agent._search.policy = policy
        for key, _ in agent._writer.expressions:
            add_row(policy, key)
    return agent, engine.record(Player, policy=policy)


def latest_odds(agent, moves):
    with agent._engine.memory.in_use():
        return [*workspace.probs[:moves]]

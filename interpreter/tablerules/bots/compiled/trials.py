"""Lets two players meet, to check a trained policy."""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.memory import attach_memory
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.players import Player, choose
from tablerules.bots.compiled.workspace import FAULT_EFFORT, workspace
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import table
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import F32, Array, Record, Stop

_OPENING = 3  # moves at random, where all deals would otherwise be one game


class Trial(Record):
    tried: Player
    rival: Player
    rewards: Array[F32]
    seed: int
    deals: int
    # Of the tried player's lead in each deal:
    total: float
    squares: float


def play_trial(trial: Trial, effort: int, most_deals: int) -> None:
    """Plays each deal once from each side. In one team, each of the two plays all seats."""
    audience.first, workspace.effort = None, 0
    attach_memory()
    while workspace.effort < effort and trial.deals < most_deals:
        trial.seed += 1
        try:
            lead = 0.0
            for side in range(env.sides()):
                _play(trial, side)
                lead += _lead(trial.rewards, side) / env.sides()
            if env.sides() == 1:
                _play(trial, 1)
                lead -= trial.rewards[0]
            trial.deals += 1
            trial.total += lead
            trial.squares += lead * lead
        except Stop:
            workspace.effort += 10 * FAULT_EFFORT


def _lead(rewards: Array[F32], side: int) -> float:
    others = 0.0
    for other in range(env.sides()):
        others += rewards[other] if other != side else 0.0
    return rewards[side] - others / max(1, env.sides() - 1)


def _play(trial: Trial, side: int) -> None:
    policy = trial.tried.policy
    assert policy is not None
    env.reset(mixed(trial.seed))
    most_effort = workspace.effort + env.LONGEST_EFFORT
    opening = _OPENING if env.is_without_luck() else 0
    for moves in range(env.LONGEST_GAME):
        if table.over or workspace.effort > most_effort:
            break
        seat, bits = table.to_move, mixed(hashed(trial.seed, moves))
        if in_race():
            env.react_in_rollout(seat, bits)
        elif move_count(seat) == 1:
            env.advance(seat, 0)
        elif moves < opening:
            env.advance(seat, below(bits, move_count(seat)))
        else:
            player = trial.tried if team_of(seat) == side else trial.rival
            env.advance(seat, choose(player, seat, bits, moves // rules.players))
    workspace.policy = policy
    env.last_rewards(trial.rewards)

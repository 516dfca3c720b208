"""Writes the trained bots' habits down as a strategy: the moves that they take when they can."""

import json
from collections import Counter
from statistics import median
from typing import NamedTuple

from tablerules.measure.job.ledger import CHOSEN, OFFERED
from tablerules.measure.playtest import Playtest
from tablerules.model.ir.parts import Parts

_MOST_PREFERRED, _MOST_AVOIDED = 10, 5
_FEWEST_OFFERS = 0.1  # in a game
# These are shares of the times that a move is on offer.
_FIRMLY, _OFTEN, _SELDOM = 0.75, 0.5, 0.05
_FAVOURED = 1.25  # times as often as the action's usual pick
_SPECIAL = set("\"'{}[]:,#&*!|>%@`?\\")


class Strategy(NamedTuple):
    prefer: list[str]
    avoid: list[str]
    learns: bool = True  # A trained bot makes the other choices, or else chance does.


def plan_of(playtest: Playtest, learns: bool) -> Strategy:
    """Where a bot makes the other choices, only firm habits bind it. Chance needs more rules."""
    often = _FIRMLY if learns else _OFTEN
    tally, accounts = playtest.pooled(playtest.trained_play), playtest.layout.accounts
    if tally.books is None:
        return Strategy([], [])
    offered, chosen = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for entry, counts in zip(accounts.entries, tally.books.counts, strict=True):
        offered[entry.source, *entry.picks[:1]] += int(counts[OFFERED])
        chosen[entry.source, *entry.picks[:1]] += int(counts[CHOSEN])
    fewest = _FEWEST_OFFERS * tally.games
    rates = {move: chosen[move] / count for move, count in offered.items() if count > fewest}
    rivals = Parts(playtest.treatment.compiled.checked).offered_with_others
    liked: dict[tuple[str, ...], float] = {}
    shunned: list[tuple[str, ...]] = [
        move for move, rate in rates.items() if len(move) == 1 and rate < _SELDOM
    ]
    for action in (move for move in rates if len(move) == 1 and move not in shunned):
        picks = {move: rate for move, rate in rates.items() if move[:-1] == action}
        usual = median(picks.values()) if picks else 0
        favoured = [move for move, rate in picks.items() if rate >= max(often, _FAVOURED * usual)]
        liked |= {move: rates[move] for move in favoured}
        shunned += (move for move, rate in picks.items() if rate < min(_SELDOM, usual / _FAVOURED))
        # The action's own rule comes into play only where no favoured pick is made.
        taken = sum(chosen[move] for move in favoured)
        rest = (chosen[action] - taken) / max(1, offered[action] - taken)
        if rest >= often and (chosen[action] < offered[action] or action[0] in rivals):
            liked[action] = min([rest, *(0.99 * rates[move] for move in favoured)])
    commonest = sorted(liked, key=lambda move: -chosen[move])[:_MOST_PREFERRED]
    prefer = sorted(commonest, key=lambda move: -liked[move])
    avoid = sorted(shunned, key=lambda move: -offered[move])[:_MOST_AVOIDED]
    return Strategy([*map(" ".join, prefer)], [*map(" ".join, avoid)], learns)


def written(name: str, strategy: Strategy) -> str:
    """Write an entry of `strategies`."""
    lines = [f"  {name}:"]
    for key, rules in (("prefer", strategy.prefer), ("avoid", strategy.avoid)):
        if rules:
            lines.append(f"    {key}: [{', '.join(map(_quoted, rules))}]")
    return "\n".join(lines if strategy.learns else [*lines, "    otherwise: random"])


def _quoted(rule: str) -> str:
    is_plain = rule.isprintable() and _SPECIAL.isdisjoint(rule)
    return rule if is_plain else json.dumps(rule, ensure_ascii=False)

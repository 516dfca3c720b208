"""Sensible moves in OpenSpiel, for games whose later rules random play hardly ever reaches."""

import re

from pyspiel import gin_rummy

GIN = gin_rummy.GinRummyUtils(13, 4, 10)
MELDS = GIN.int_to_meld  # copied at each reading


def hanabi(state, words):
    """Looks at its own cards, and plays one that fits, or else gives up none that is needed."""
    table = str(state)
    built = dict(re.findall(r"(\w)(\d)", re.search("Fireworks: (.*)", table)[1]))
    mine = table.split("Cur player\n")[1].split("-----")[0]
    gaps = [int(rank) - int(built[colour]) for colour, rank in re.findall(r"(\w)(\d) \|\|", mine)]
    wishes = [f"Play {place}" for place, gap in enumerate(gaps) if gap == 1]
    wishes += [f"Discard {place}" for place, gap in enumerate(gaps) if gap < 1]
    wishes += ["Reveal", f"Discard {gaps.index(max(gaps))}"]
    return next(one for wish in wishes for one in words if words[one].startswith(wish))


def gin(state, words):
    """Keeps its deadwood low and lays down all that it may. In some deals it holds out for gin."""
    hand, phase = state.hands()[state.current_player()], state.current_phase()
    waits = state.history()[0] % 2 and phase == gin_rummy.DISCARD and GIN.min_deadwood(hand) > 0
    if gin_rummy.KNOCK_ACTION in words and not waits:
        return gin_rummy.KNOCK_ACTION
    if gin_rummy.DRAW_UPCARD_ACTION in words:
        helps = state.upcard() in sum(GIN.best_meld_group([*hand, state.upcard()]), [])
        return gin_rummy.DRAW_UPCARD_ACTION if helps else max(words)

    def left_over(one):
        gone = MELDS.get(one - gin_rummy.MELD_ACTION_BASE, [one])
        return GIN.min_deadwood([card for card in hand if card not in gone])

    useful = [one for one in words if one not in (gin_rummy.PASS_ACTION, gin_rummy.KNOCK_ACTION)]
    return min(useful, key=left_over, default=max(words))


def overlooked_knocks(state):
    """OpenSpiel melds as many points as it can and only then discards, so it misses some knocks.

    These are the ones that its own test of a knocker's discard allows.
    """
    if state.current_phase() not in (gin_rummy.DISCARD, gin_rummy.WALL):
        return []
    hand = state.hands()[state.current_player()]
    hand += [state.upcard()] * (state.current_phase() == gin_rummy.WALL)
    refused = gin_rummy.KNOCK_ACTION not in state.legal_actions()
    return ["Knock"] if refused and GIN.legal_discards(hand, state.knock_card()) else []

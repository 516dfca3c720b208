"""The names of the whole numbers that a finished game is turned into."""

from math import lcm
from typing import Any

from tablerules.diagnostics.limits import PLAYERS

# Shares are counted in parts of this, which any number of players divides.
WHOLE = lcm(*range(1, PLAYERS + 1))

Key = tuple[Any, ...]  # one of the names below, then what its comment lists
Measures = dict[Key, int]  # a missing key counts as 0

WIN = "win_rate"  # seat; a share
SCORE = "mean_score"  # seat
TIE = "tie_rate"
# These three are only for rulesets with endings.
NOBODY_WINS = "nobody_wins_rate"
DRAW = "draw_rate"  # for any seat
ENDING = "ending"  # name
LENGTH = "length"
ACTION = "action"  # name
SCORE_LINE = "score_line"  # name, item or None; a share for each player
CARD = "card"  # the way of using it, kind of card, label
ROW = "row"  # the way of using it, table, row
OWN = "own_measure"  # name; one of the author's, with a share for each player
UNFINISHED = "unfinished_rate"

# These are only added up, and never compared.
OUTRIGHT = "outright"  # seat
WINNERS_LINE = "winners_line"  # as SCORE_LINE
PLAYED_BY = "played_by"  # the key of a CARD or ROW: how many seats played it
WON_WITH = "won_with"  # the same: their share of the win
PLAYED_WITH = "played_with"  # the action with which a card was played
OWN_OF_SEAT = "own_of_seat"  # name, seat
OWN_OF_WINNERS = "own_of_winners"  # name
OWN_VALUE = "own_value"  # name, value: how often it came out so


def unit(key: Key) -> int:
    return WHOLE if key[0] in (WIN, SCORE_LINE, WINNERS_LINE, WON_WITH, OWN, OWN_OF_WINNERS) else 1

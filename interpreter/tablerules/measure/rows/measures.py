"""Names the measures that are added up over games.

To add one that has a single value in each game, give it a column in the `recorder`, write it there,
and list it in `OF_A_GAME`. Tables, JSON and comparisons then have it.
"""

from math import lcm
from typing import Any, NamedTuple

from tablerules.diagnostics.limits import PLAYERS
from tablerules.measure.rows import recorder

# A tally counts shares in parts of this, which any number of players divides.
WHOLE = lcm(*range(1, PLAYERS + 1))

Key = tuple[Any, ...]  # one of the names below, then what its comment lists

WIN = "win_rate"  # seat
SCORE = "mean_score"  # seat
TIE = "tie_rate"
NOBODY_WINS = "nobody_wins_rate"
DRAW = "draw_rate"
ENDING = "ending"  # name
LENGTH = "length"
ACTION = "action"  # name
SCORE_LINE = "score_line"  # name, item or None
CARD = "card"  # the way of using it, kind of card, label
ROW = "row"  # the way of using it, table, row
OWN = "own_measure"  # name
UNFINISHED = "unfinished_rate"
# The next ones are never compared.
OUTRIGHT = "outright"  # seat
WINNERS_LINE = "winners_line"  # name, item or None
USERS = "users"  # the key of a CARD or ROW; it counts the seats that used it in that way
USERS_WINS = "users_wins"  # the same key; it is their share of the win
PLAYED_WITH = "played_with"  # the action with which a card was played
OWN_OF_SEAT = "own_of_seat"  # name, seat
OWN_OF_WINNERS = "own_of_winners"  # name


class GameMeasure(NamedTuple):
    column: int
    label: str
    change: tuple[str, str, str]  # a sentence, and its words for down and for up
    is_rate: bool = True
    needs_endings: bool = False


OF_A_GAME = {
    TIE: GameMeasure(recorder.TIE, "Ties", ("There are {way} ties", "fewer", "more")),
    NOBODY_WINS: GameMeasure(
        recorder.NOBODY_WINS,
        "Nobody wins",
        ("{way} games have no winner", "Fewer", "More"),
        needs_endings=True,
    ),
    DRAW: GameMeasure(
        recorder.DRAW, "Draws", ("There are {way} draws", "fewer", "more"), needs_endings=True
    ),
}
# A comparison tests these, in this order. The main ones have a test of their own.
MAIN = (UNFINISHED, WIN, *OF_A_GAME, SCORE, LENGTH, OWN)
COMPARED = (*MAIN, ENDING, ACTION, SCORE_LINE, ROW, CARD)
RATES = (UNFINISHED, WIN, OUTRIGHT, ENDING, *(key for key in OF_A_GAME if OF_A_GAME[key].is_rate))
_SHARES = (WIN, SCORE_LINE, WINNERS_LINE, USERS_WINS, OWN, OWN_OF_WINNERS)


def unit(key: Key) -> int:
    """Say what counts as 1 in a tally's sum of this measure."""
    return WHOLE if key[0] in _SHARES else 1

"""What each bot's name stands for."""

import math
import os
import re
from dataclasses import dataclass, replace

from tablerules.bots.reflexes import USUAL_REFLEX, Reflex
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.wording import inert
from tablerules.game.game import Game
from tablerules.game.internals import program_of
from tablerules.model.rules import BOT_NAMES

TRAINING_VARIABLE = "TABLERULES_TRAINING"
MOST_TRAINING = 1000  # times the usual
SHORT_TRAINING, FULL_TRAINING = 3.0, 30.0
TRAINING_SPAN = 12  # The levels that forget share one training, with this memory.
_LEARNED = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,6})?)(?::(-?[0-9]{1,30}))?")


@dataclass(frozen=True, slots=True)
class Preset:
    """A bot's settings. Its times stand for the work that a usual machine does in them."""

    name: str
    reflex: Reflex = USUAL_REFLEX
    training: float = 0.0  # seconds
    training_seed: int = 0
    playouts: int = 0  # at most, for a stage of a move
    think_ms: float = 0.0  # milliseconds at most, or 0 for no limit
    span: int = 0  # moves after which it forgets a hidden card, or 0 for never
    temperature: float = 1.0  # above 1, it often makes a move that it thinks worse
    glance_ms: float = 0.0  # for a search that needs no sample, in a game without secrets

    @property
    def recall(self) -> int | None:
        """Gives the span in events, for the samples of a race."""
        return 2 * self.span or None

    @property
    def searches(self) -> bool:
        return self.playouts > 0

    @property
    def plays_inside(self) -> bool:
        """Says whether whole games of it can run inside the fast engine."""
        return not self.searches and self.name != "greedy"


_PRESETS = {
    one.name: one
    for one in (
        Preset("random", Reflex(2200, 0.35)),
        Preset("greedy"),
        Preset("mcts", playouts=100_000, think_ms=40),
        Preset("easy", Reflex(2000, 0.25), SHORT_TRAINING, span=9, temperature=2.5),
        Preset("normal", USUAL_REFLEX, SHORT_TRAINING, span=12, glance_ms=1),
        Preset("hard", Reflex(900, 0.03), FULL_TRAINING, playouts=100_000, think_ms=30),
        Preset("learned", training=FULL_TRAINING),
    )
}


def is_own_bot(name: str) -> bool:
    kind, colon, _ = name.partition(":")
    return bool(colon) and kind not in BOT_NAMES


def preset_of(name: str, game: Game, training: float | None = None) -> Preset:
    """Gives the preset of a built-in bot or of one of the game's strategies. Raises ValueError.

    It trains `training` times as long as usual, or else as the user's environment says.
    """
    kind, colon, budget = name.partition(":")
    strategies = program_of(game).checked.strategies
    if name in strategies:
        learns = strategies[name].learns
        return _scaled(Preset(name, training=FULL_TRAINING if learns else 0.0), training)
    if kind not in BOT_NAMES:
        hint = suggest(name, [*BOT_NAMES, *strategies])
        raise ValueError(f'there is no bot called "{inert(name)}": {hint}')
    preset = _PRESETS[kind]
    if not colon:
        return _scaled(preset, training)
    if kind == "mcts" and budget.isdecimal() and len(budget) < 19 and int(budget):
        return replace(preset, playouts=int(budget), think_ms=0)
    if kind == "learned" and (given := _LEARNED.fullmatch(budget)) and float(given[1]):
        return replace(preset, training=float(given[1]), training_seed=int(given[2] or 0))
    rule = (
        "learned takes the seconds of its training and a seed, as in learned:120 or learned:30:2"
        if kind == "learned"
        else "only mcts takes a budget, which is 1 or more, as in mcts:500"
    )
    raise ValueError(f'cannot read "{inert(name)}": {rule}')


def _scaled(preset: Preset, training: float | None) -> Preset:
    if not preset.training:
        return preset
    return replace(preset, training=preset.training * (training or _training_factor()))


def _training_factor() -> float:
    text = os.environ.get(TRAINING_VARIABLE) or "1"
    try:
        factor = float(text)
    except ValueError:
        factor = math.nan
    if not 0 < factor <= MOST_TRAINING:
        wanted = f"a number above 0 and up to {MOST_TRAINING:,}"
        raise ValueError(f'{TRAINING_VARIABLE} must be {wanted}, not "{inert(text)}"')
    return factor

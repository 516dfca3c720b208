"""Defines the IR's steps, and the procedures and actions that they make up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from tablerules.diagnostics.span import Span
from tablerules.model.ir.nodes import IrNode, node
from tablerules.model.ir.terms import Local, Sentence, Term
from tablerules.model.rules import Asking, Landing
from tablerules.model.types import Type, Variable

NO_ACTION = -1  # An action that stands for a choice in an effect has this number.


@dataclass(eq=False)
class Procedure:
    name: str
    span: Span
    parameters: list[Local]
    body: list[Step] = field(default_factory=list)


class CheckedChoice(NamedTuple):
    local: Local
    source: Term
    size: tuple[Term, Term] | None  # A choice of several has the fewest and the most.
    sets: bool = False  # Its items are subsets, and those with the same members give one move.
    when: Term | None = None  # Unless it holds, the choice is left out: none, or an empty list.


@dataclass(eq=False)
class CheckedCondition:
    name: str
    span: Span
    when: Term | None
    that: Term
    reason: Sentence

    @property
    def uses(self) -> frozenset[Local]:
        terms = (self.that, *filter(None, [self.when]), *self.reason.values)
        return frozenset().union(*(term.uses for term in terms))


class LegalPicks(NamedTuple):
    """Says what may be picked for one choice, in terms of the action's earlier parameters."""

    # A single choice has just the items that lead to a whole move, and any other has all.
    items: Term
    size: tuple[Term, Term] | None
    accepts: Term | None  # This says whether a whole selection, the choice's local, will do.
    counting_suffices: bool  # `accepts` does not look at the selection.
    orderless: bool = False  # `accepts` does not look at the order of the selection.


@dataclass(eq=False)
class CheckedAction:
    number: int
    procedure: Procedure  # Its parameters are `me`, the caller's arguments and the choices.
    choices: list[CheckedChoice] = field(default_factory=list)
    conditions: list[CheckedCondition] = field(default_factory=list)
    right: Term | None = None
    keys: str = ""
    secret: bool = False
    # The passes work these out. They leave `choices` and `conditions` as they are, for messages.
    possible: Term | None = None  # These are the conditions that need no choice.
    stages: list[LegalPicks] = field(default_factory=list)
    inline: bool = False  # Its steps are few enough to stand wherever it is offered.
    is_handed_secret: bool = False  # `right` reads an argument that a seat may not know.

    @property
    def given(self) -> int:
        """Counts the parameters that are no choices."""
        return len(self.procedure.parameters) - len(self.choices)

    def conditions_at(self) -> list[list[CheckedCondition]]:
        """Groups the conditions by the last choice that they need, with none coming first."""
        places = {choice.local: place for place, choice in enumerate(self.choices, 1)}
        found: list[list[CheckedCondition]] = [[] for _ in range(len(self.choices) + 1)]
        for condition in self.conditions:
            found[max((places.get(one, 0) for one in condition.uses), default=0)].append(condition)
        return found


@node
class BaseStep(IrNode):
    """Is the base of every step."""

    span: Span

    @property
    def terms(self) -> tuple[Term, ...]:
        """Returns its own terms, without those of the steps within it."""
        return self._terms()

    @property
    def blocks(self) -> list[list[Step]]:
        """Returns the lists of steps within it."""
        return [getattr(self, name) for name in self.step_fields]

    def with_terms(self, change: Callable[[Term], Term]) -> Self:
        return self._with_terms(change)

    def with_blocks(self, change: Callable[[list[Step]], list[Step]]) -> Self:
        changes = {name: change(getattr(self, name)) for name in self.step_fields}
        return self.but(**changes) if changes else self


# ---- Effects: they never pause the game


@node
class Move(BaseStep):
    """Moves a list of cards. One that is listed twice moves once."""

    cards: Term
    zone: Term
    landing: Landing


@node
class MoveFace(BaseStep):
    """Moves a face's card, and puts that face in play."""

    face: Term
    zone: Term
    landing: Landing


@node
class TurnOver(BaseStep):
    """Turns cards face up or face down."""

    cards: Term
    face_up: bool


@node
class Show(BaseStep):
    """Shows cards to a list of players, or to all."""

    cards: Term
    audience: Term | None


@node
class Tell(BaseStep):
    """Tells one field of each card, or just whether it has this value. It changes nothing."""

    cards: Term
    audience: Term | None
    value: Term | None
    field: str


@node
class Swap(BaseStep):
    """Swaps two cards."""

    one: Term
    other: Term


@node
class Reverse(BaseStep):
    """Reverses the order of a zone."""

    zone: Term


@node
class SetSides(BaseStep):
    """Puts each face of a list in play where its card lies: after a roll, or to turn a tile."""

    sides: Term


@node
class HandBack(BaseStep):
    """Ends the action of a `choose NAME from`: the value becomes its decision's `result`."""

    value: Term


@node
class Say(BaseStep):
    """Says a sentence. Each part is words, or the type of the next value."""

    parts: tuple[str | Type, ...]
    values: tuple[Term, ...]
    openly: bool = False  # The author means it to tell of hidden cards.


@node
class SetVariable(BaseStep):
    """Sets a variable of the game, or of an owner.

    One that `expires` goes back to its start without a word. Unless its owner is a card, it does so
    for all that the player `owner` has, or for every owner if none is named.
    """

    variable: Variable
    value: Term
    owner: Term | None
    expires: bool = False


@node
class SetLocal(BaseStep):
    """Names a value with `let`, or assigns to that name later."""

    local: Local
    value: Term
    is_new: bool


@node
class ExtraTurn(BaseStep):
    """Gives another turn. Like the next four, it fails where no `Turns` is running."""


@node
class GiveTurn(BaseStep):
    """Says who goes next."""

    player: Term


@node
class Skip(BaseStep):
    """Makes a player miss a turn."""

    player: Term


@node
class ReverseDirection(BaseStep):
    """Reverses the direction of the innermost `Turns`."""


@node
class EndTurn(BaseStep):
    """Goes to the innermost `Turns`'s ending, from any depth. Within that, it does nothing."""


@node
class EndGame(BaseStep):
    """Ends the game at once."""


@node
class Arrive(BaseStep):
    """Notes that play has come to the phase in which a position starts."""


Effect = (
    (Move | MoveFace | TurnOver | Show | Swap | Reverse | SetSides)
    | (Say | Tell | SetVariable | SetLocal | HandBack)
    | (ExtraTurn | GiveTurn | Skip | ReverseDirection | EndTurn | EndGame | Arrive)
)


# ---- The flow


@node
class If(BaseStep):
    """Takes one of two branches. An `else if` is another one in `otherwise`."""

    condition: Term
    then: list[Step]
    otherwise: list[Step]


@node
class For(BaseStep):
    """Runs the body for each item of a list, which is built first."""

    local: Local
    items: Term
    body: list[Step]


@node
class While(BaseStep):
    """Repeats the body, and tests the condition before each round."""

    condition: Term
    body: list[Step]


@node
class Turns(BaseStep):
    """Runs the body for one player after another, and tests `until` before each turn."""

    me: Local
    first: Term
    direction: int
    until: Term | None
    body: list[Step]
    ending: list[Step]  # These steps run after `end turn` too.


@node
class Call(BaseStep):
    """Runs a procedure, or that of a table's row if it has one."""

    name: str
    procedures: tuple[Procedure | None, ...]
    row: Term | None
    args: tuple[Term, ...]


@node
class InlinedCall(BaseStep):
    """Runs a procedure's steps in its caller's frame. Only a pass makes it."""

    name: str
    parameters: list[Local]
    args: tuple[Term, ...]
    body: list[Step]


@node
class Shuffle(BaseStep):
    """Shuffles a zone. Like `Pick`, it pauses where chance is manual."""

    zone: Term


@node
class Pick(BaseStep):
    """Picks a random item, and fails if there is none."""

    local: Local
    items: Term
    public: bool
    openly: bool = False  # The author means it to tell of hidden cards.


@node
class Offer(IrNode):
    """Offers an action in a decision, with `me` and the caller's arguments."""

    action: CheckedAction
    args: tuple[Term, ...]


@node
class Decide(BaseStep):
    """Asks for moves, and runs their actions."""

    kind: Asking
    who: Term  # This is a player, or a list of them if they choose together.
    me: Local  # The arguments call each of them by this name.
    offers: list[Offer]
    window: tuple[Term, ...] = ()  # A race has its tie and its limit.
    result: Local | None = None  # It takes the reactions of a race, or what the action hands back.

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self._terms(), *(arg for offer in self.offers for arg in offer.args))

    def with_terms(self, change: Callable[[Term], Term]) -> Self:
        offers = [Offer(one.action, tuple(map(change, one.args))) for one in self.offers]
        return self._with_terms(change).but(offers=offers)


Step = Effect | If | For | While | Turns | Call | InlinedCall | Shuffle | Pick | Decide


def walk(steps: list[Step]) -> Iterator[Step]:
    """Yields the steps and those within them, without what they call."""
    for step in steps:
        yield step
        for block in step.blocks:
            yield from walk(block)


def pauses(steps: list[Step]) -> bool:
    """Says whether they may wait, call or go round without end, and so cannot run in one piece."""
    return not all(isinstance(step, Effect | If | For | InlinedCall) for step in walk(steps))

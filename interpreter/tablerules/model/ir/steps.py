"""The IR's steps, and the procedures and actions that they make up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from tablerules.diagnostics.span import Span
from tablerules.model.ir.nodes import Node, node
from tablerules.model.ir.terms import Local, Sentence, Term
from tablerules.model.rules import Asking, Landing
from tablerules.model.types import Type, Variable

NO_ACTION = -1  # the number of one that stands for a choice in an effect


@dataclass(eq=False)
class Procedure:
    name: str
    span: Span
    parameters: list[Local]
    body: list[Step] = field(default_factory=list)


class CheckedChoice(NamedTuple):
    local: Local
    source: Term
    size: tuple[Term, Term] | None  # the fewest and the most, in a choice of several
    sets: bool = False  # its items are subsets: those with the same members give one move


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
    """What may be picked for one choice, in terms of the action's earlier parameters."""

    # For a single choice, just the items that lead to a whole move. Else all of its items.
    items: Term
    size: tuple[Term, Term] | None
    accepts: Term | None  # whether a whole selection, which is the choice's local, will do
    counting_suffices: bool  # `accepts` does not look at the selection
    orderless: bool = False  # `accepts` does not look at the order of the selection


@dataclass(eq=False)
class CheckedAction:
    number: int
    procedure: Procedure  # its parameters: `me`, the caller's arguments, the choices
    choices: list[CheckedChoice] = field(default_factory=list)
    conditions: list[CheckedCondition] = field(default_factory=list)
    right: Term | None = None
    keys: str = ""
    secret: bool = False
    # The passes work these out. They leave `choices` and `conditions` as they are, for messages.
    possible: Term | None = None  # the conditions that need no choice
    stages: list[LegalPicks] = field(default_factory=list)
    inline: bool = False  # its steps are few enough to stand wherever it is offered
    is_handed_secret: bool = False  # `right` reads an argument that a seat may not know

    @property
    def given(self) -> int:
        """How many parameters are no choices."""
        return len(self.procedure.parameters) - len(self.choices)

    def conditions_at(self) -> list[list[CheckedCondition]]:
        """Those that need no choice, and then for each choice those that need no later one."""
        places = {choice.local: place for place, choice in enumerate(self.choices, 1)}
        found: list[list[CheckedCondition]] = [[] for _ in range(len(self.choices) + 1)]
        for condition in self.conditions:
            found[max((places.get(one, 0) for one in condition.uses), default=0)].append(condition)
        return found


@node
class Statement(Node):
    """What every step has."""

    span: Span

    @property
    def terms(self) -> tuple[Term, ...]:
        """Its own, without those of the steps within it."""
        return self._terms()

    @property
    def blocks(self) -> list[list[Step]]:
        """The lists of steps within it."""
        return [getattr(self, name) for name in self.step_fields]

    def with_terms(self, change: Callable[[Term], Term]) -> Self:
        return self._with_terms(change)

    def with_blocks(self, change: Callable[[list[Step]], list[Step]]) -> Self:
        changes = {name: change(getattr(self, name)) for name in self.step_fields}
        return self.but(**changes) if changes else self


# ---- Effects: they never pause the game


@node
class Move(Statement):
    """A list of cards. One that is listed twice moves once."""

    cards: Term
    zone: Term
    landing: Landing


@node
class MoveFace(Statement):
    """A face's card, with that face in play."""

    face: Term
    zone: Term
    landing: Landing


@node
class TurnOver(Statement):
    """`turn CARDS face up`."""

    cards: Term
    face_up: bool


@node
class Show(Statement):
    """To a list of players, or to all."""

    cards: Term
    audience: Term | None


@node
class Tell(Statement):
    """One field of each card, or just whether it has this value. It changes nothing."""

    cards: Term
    audience: Term | None
    value: Term | None
    field: str


@node
class Swap(Statement):
    """Two cards."""

    one: Term
    other: Term


@node
class Reverse(Statement):
    """The order of a zone."""

    zone: Term


@node
class SetSides(Statement):
    """Dice have been rolled: a list of faces, each of which comes into play where its die lies."""

    sides: Term


@node
class HandBack(Statement):
    """Ends the action of a `choose NAME from`: the value becomes its decision's `result`."""

    value: Term


@node
class Say(Statement):
    """The parts are words, or the type of the next value."""

    parts: tuple[str | Type, ...]
    values: tuple[Term, ...]
    openly: bool = False  # the author means it to tell of hidden cards


@node
class SetVariable(Statement):
    """Of the game, or of an owner."""

    variable: Variable
    value: Term
    owner: Term | None


@node
class SetLocal(Statement):
    """`let`, or a later assignment."""

    local: Local
    value: Term
    is_new: bool


@node
class ExtraTurn(Statement):
    """Like the next four, it fails where no `Turns` is running."""


@node
class GiveTurn(Statement):
    """Who goes next."""

    player: Term


@node
class Skip(Statement):
    """Who misses a turn."""

    player: Term


@node
class ReverseDirection(Statement):
    """Of the innermost `Turns`."""


@node
class EndTurn(Statement):
    """Goes to the innermost `Turns`'s ending, from any depth. Within that, it does nothing."""


@node
class EndGame(Statement):
    """At once."""


@node
class Arrive(Statement):
    """Play has come to the phase in which a position starts."""


Effect = (
    (Move | MoveFace | TurnOver | Show | Swap | Reverse | SetSides)
    | (Say | Tell | SetVariable | SetLocal | HandBack)
    | (ExtraTurn | GiveTurn | Skip | ReverseDirection | EndTurn | EndGame | Arrive)
)


# ---- The flow


@node
class If(Statement):
    """An `else if` is another one in `otherwise`."""

    condition: Term
    then: list[Step]
    otherwise: list[Step]


@node
class For(Statement):
    """The list is built first."""

    local: Local
    items: Term
    body: list[Step]


@node
class While(Statement):
    """Tested before each round."""

    condition: Term
    body: list[Step]


@node
class Turns(Statement):
    """`until` is tested before each turn."""

    me: Local
    first: Term
    direction: int
    until: Term | None
    body: list[Step]
    ending: list[Step]  # runs after `end turn` too


@node
class Call(Statement):
    """Runs a procedure, or that of a table's row if it has one."""

    name: str
    procedures: tuple[Procedure | None, ...]
    row: Term | None
    args: tuple[Term, ...]


@node
class InlinedCall(Statement):
    """A procedure's steps in its caller's frame. Only a pass makes it."""

    name: str
    parameters: list[Local]
    args: tuple[Term, ...]
    body: list[Step]


@node
class Shuffle(Statement):
    """Like `Pick`, it pauses where chance is manual."""

    zone: Term


@node
class Pick(Statement):
    """A random item. Fails if there is none."""

    local: Local
    items: Term
    public: bool
    openly: bool = False  # as for `Say`


@node
class Offer(Node):
    """An action in a decision, with `me` and the caller's arguments."""

    action: CheckedAction
    args: tuple[Term, ...]


@node
class Decide(Statement):
    """Asks for moves, and runs their actions."""

    kind: Asking
    who: Term  # a player, or a list of them if they choose together
    me: Local  # each of them, for the arguments
    offers: list[Offer]
    window: tuple[Term, ...] = ()  # a race's tie and limit
    result: Local | None = None  # takes the reactions of a race, or what the action hands back

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self._terms(), *(arg for offer in self.offers for arg in offer.args))

    def with_terms(self, change: Callable[[Term], Term]) -> Self:
        offers = [Offer(one.action, tuple(map(change, one.args))) for one in self.offers]
        return self._with_terms(change).but(offers=offers)


Step = Effect | If | For | While | Turns | Call | InlinedCall | Shuffle | Pick | Decide


def walk(steps: list[Step]) -> Iterator[Step]:
    """The steps and those within them, without what they call."""
    for step in steps:
        yield step
        for block in step.blocks:
            yield from walk(block)


def pauses(steps: list[Step]) -> bool:
    """Whether they may wait, call or go round without end, and so cannot run in one piece."""
    return not all(isinstance(step, Effect | If | For | InlinedCall) for step in walk(steps))

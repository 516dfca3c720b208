"""Keeps one table in step with a seat's observations, so that a sample is just a new deal on it.

That works while all that the seat does not know is which hidden card is which. Each step is played
with arbitrary cards in the hidden places. If the rules read none of them, any other cards would
have done. If they do, `inference` tries others: what fails, such as a club in a hand that did not
follow clubs, is taken out of the tokens' masks.

A group is some cards of an unordered zone that the seat cannot tell apart. The checks raise
UntrackableError where a new deal could not stand for all that is unknown.
"""

from tablerules.engine.program import Program
from tablerules.engine.sight import sees, sees_variable, shows_back
from tablerules.engine.table import Table
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import (
    Handled,
    Narrowed,
    ObservationHistory,
    ObservedStep,
    Seen,
    Shuffled,
    Taken,
    Told,
)
from tablerules.knowledge.pointers import cards_in, live_values
from tablerules.knowledge.possible_cards import PossibleCards, first_memory
from tablerules.knowledge.samples.candidates import Expected
from tablerules.knowledge.samples.deal import relabel
from tablerules.knowledge.samples.inference import (
    Assignment,
    Attempt,
    StepContext,
    StepInference,
    UntrackableError,
)
from tablerules.knowledge.samples.step_replay import StepStart
from tablerules.knowledge.secret_reads import Key
from tablerules.knowledge.table_order import carries
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.types import FACE, FaceOf, Type


class IncrementalSampler:
    def __init__(self, program: Program, record: ObservationHistory) -> None:
        start = record.start
        self._program, self._viewer = program, record.viewer
        self._sets = sets = masks_for(start.scene.table.rules)
        self.steps = 0  # that it has followed
        self.has_failed = bool(start.blanks)
        self.scene = start.scene
        by_tag = first_memory(start)
        by_token = (by_tag.masks[tag] for tag in start.scene.tags)
        self.memory = PossibleCards(sets, by_token)
        self._exact = not program.reads_faces
        self.hints: dict[int, list[Narrowed]] = {}  # for a search: what holds after each step
        # The latest step after which the masks left out nothing that could be, and those by tag.
        self.certain = 0, by_tag.masks
        self._is_heuristic = False

    @property
    def exact(self) -> bool:
        """Says whether it is proved that any deal to which the memory has no objection could be
        real."""
        return self._exact and not self.has_failed

    def follow(self, record: ObservationHistory) -> None:
        while not self.has_failed and self.steps < len(record.steps):
            try:
                self._take_step(StepStart(self._program, record, self.steps, self.scene))
            except UntrackableError:
                self.has_failed = True
                return
            self.steps += 1
            if not self._is_heuristic:
                masks = [0] * len(self.scene.tags)
                for tag, mask in zip(self.scene.tags, self.memory.masks, strict=True):
                    masks[tag] = mask
                self.certain = self.steps, masks

    def _take_step(self, start: StepStart) -> None:
        if any(acted.action is None for acted in start.others_moves):
            raise UntrackableError
        before = self.scene.table
        shown, expected, singled_out = self._reveal_ahead(start.step)
        inference = StepInference(self._context(start, shown, expected))
        groups = self._picked_from(inference.base, shown)
        if any(len({self.memory.masks[card] for card in group}) > 1 for group in groups):
            for group in groups:
                self.memory.unite(group)
            inference = StepInference(self._context(start, shown, expected))
        facts = inference.facts()
        base = inference.base
        assert base.replay is not None
        # The attempts had each group in only two orders, and those of their own making.
        goes_by_order = inference.reads_a_group or singled_out - {card for card, _ in base.picks()}
        self._exact &= inference.exact and not goes_by_order
        self._is_heuristic |= inference.is_heuristic
        self._check_pointers(base.table, self._uneven_shuffles(base, facts))
        self._learn(base, shown, facts)
        self._check_shuffles(before, base)
        self._check_marks(before, [group for group in groups if len(group) > 1])
        self._check_marks(base.table, self._unknown_groups(base))
        if groups:
            self._check_variables(before, base.table)
        self.scene = base.replay.scene
        self._note_hints(base, facts)

    def _context(self, start: StepStart, shown: Assignment, expected: Expected) -> StepContext:
        masks, of_kind, table = self.memory.masks, self._sets.of_kind, self.scene.table.clone()
        if 0 in masks:
            raise UntrackableError
        # An attempt's list of cards refers to it, and so would keep all earlier steps alive.
        table.kinds, table.by_type = table.kinds[:], {}
        stale = [c for c, kind in enumerate(table.kinds) if not masks[c] & of_kind[kind]]
        relabel(table, {card: self._sets.kind_of[masks[card].bit_length() - 1] for card in stale})
        unknown: dict[int, Key] = {
            card: card for card, kind in enumerate(table.kinds) if masks[card] & ~of_kind[kind]
        }
        for zone in {table.where[card] for card in stale}:
            if not table.rules.zones[zone].kind.ordered:
                table.zones[zone] = tuple(sorted(table.zones[zone], key=table.kinds.__getitem__))
        start = start._replace(scene=self.scene._replace(table=table))
        return StepContext(start, self._sets, masks, unknown, shown, expected)

    def _reveal_ahead(self, step: ObservedStep) -> tuple[Assignment, Expected, set[Key]]:
        """Lets the tokens be what the step will show them to be.

        Gives what it shows of each key, the tokens that it takes out of groups, and those of them
        that leave others behind.
        """
        memory, of_kind = self.memory, self._sets.of_kind
        keys: dict[int, Key] = {tag: token for token, tag in enumerate(self.scene.tags)}
        shown: Assignment = {}
        expected = Expected(self.scene.table, step)
        moved: set[Key] = set()
        singled_out: set[Key] = set()
        shuffles = 0
        for number, note in enumerate(step.notes):
            match note:
                case Shuffled(tags):
                    keys.update((tag, (shuffles, place)) for place, tag in enumerate(tags))
                    shuffles += 1
                case Handled("move" | "swap", tags):
                    moved.update(keys[tag] for tag in tags)
                case Taken(tags, kinds):
                    group, taken = [keys[tag] for tag in tags], {}
                    for place in sorted(range(len(kinds)), key=lambda place: kinds[place] is None):
                        key = taken[place] = self._take(group, kinds[place], moved, shown)
                        group.remove(key)
                    order = [taken[place] for place in range(len(kinds))]
                    if not all(map(self._is_known, order + group)):
                        if group and self._has_order(order + group, moved):
                            singled_out.update(order)
                        # A group that this step has made was sorted by cards that are made up.
                        if None in kinds and not moved.isdisjoint(order):
                            self._exact &= len(order) < 2 or not self._lands_in_a_row(step, number)
                    keys.update(zip(tags, order + group, strict=True))
                    for tag, key in zip(tags, order, strict=False):
                        if isinstance(key, int):
                            expected.add(key, number, tag)
                case Seen(tag, kind, _):
                    key = keys[tag]
                    shown[key] = of_kind[kind]
                    if isinstance(key, int) and memory.masks[key] & of_kind[kind]:
                        memory.see(key, kind)
                case Narrowed(tag, cards) | Told(tag, _, _, _, cards):
                    key = keys[tag]
                    if not isinstance(key, int):
                        shown[key] = shown.get(key, -1) & cards
                    elif memory.masks[key] & ~cards and memory.masks[key] & cards:
                        memory.unite(self._group_of(key, shown) if key in expected.cards else [])
                        memory.masks[key] &= cards
        return shown, expected, singled_out

    def _is_known(self, key: Key) -> bool:
        return isinstance(key, int) and self._sets.only_kind(self.memory.masks[key]) is not None

    def _has_order(self, group: list[Key], moved: set[Key]) -> bool:
        """Says whether the rules may go by the order of these cards' zone, with no card being
        read."""
        table, kinds = self.scene.table, self._program.order_dependent_zones
        unmoved = [key for key in group if isinstance(key, int) and key not in moved]
        if not unmoved:
            return any(kinds.values())
        return kinds.get(table.rules.zones[table.where[unmoved[0]]].kind, False)

    def _lands_in_a_row(self, step: ObservedStep, since: int) -> bool:
        """Says whether the next cards that are handled keep their order."""
        note = next((one for one in step.notes[since:] if isinstance(one, Handled)), None)
        zones = self.scene.table.rules.zones
        return not note or note.verb != "move" or zones[note.details[0][0]].kind.ordered

    def _take(self, group: list[Key], kind: int | None, moved: set[Key], shown: Assignment) -> Key:
        """Chooses the card that leaves a group: if possible, one that was there before the step."""
        memory = self.memory
        old = [key for key in group if isinstance(key, int) and key not in moved]
        if kind is None:
            return max(old, key=lambda card: memory.masks[card].bit_count(), default=group[0])
        copies = self._sets.of_kind[kind]
        masks = {k: memory.masks[k] if isinstance(k, int) else shown.get(k, -1) for k in group}
        new = [key for key in group if key not in old and masks[key] & copies]
        card = memory.narrowest(old, kind)
        self._is_heuristic |= len(new) > (card is None)
        if card is not None:
            memory.see(card, kind, old)
            shown[card] = copies
            return card
        if not new:
            raise UntrackableError
        return new[0]

    def _group_of(self, card: int, shown: Assignment) -> list[int]:
        """Lists the hidden cards that this one lies among and looks like, before the step."""
        table = self.scene.table
        if table.rules.zones[table.where[card]].kind.ordered or carries(table, card):
            return [card]
        return [
            other
            for other in table.zones[table.where[card]]
            if not sees(table, self._viewer, other) and other not in shown
            if table.cards[other][FACE] == table.cards[card][FACE] and not carries(table, other)
        ]

    def _picked_from(self, base: Attempt, shown: Assignment) -> list[list[int]]:
        """Lists the groups of which another seat has picked a card that stays unseen."""
        groups = []
        for card, type_ in base.picks():
            if card not in shown and not sees(self.scene.table, self._viewer, card):
                groups.append(self._group_of(card, shown))
                self._check_face(base, card, type_)
        return groups

    def _check_face(self, base: Attempt, card: int, type_: Type) -> None:
        """Refuses a face that is picked unseen, a secret of its own, unless it is the back."""
        table = base.table
        is_die = table.rules.kinds[table.kinds[card]].type.is_die
        if is_die or (isinstance(type_, FaceOf) and not shows_back(table, card)):
            raise UntrackableError

    def _check_marks(self, table: Table, groups: list[list[int]]) -> None:
        """Refuses anything that tells a group's cards apart, as a deal treats them alike."""
        rules = table.rules
        for cards in groups:
            card_type = rules.kinds[table.kinds[cards[0]]].type
            for variable in card_type.variables:
                values = [table.values[variable.slot(c)] for c in cards if c in card_type.tokens]
                if values.count(values[0]) < len(values):
                    raise UntrackableError
        self._check_pointers(table, groups)

    def _check_pointers(self, table: Table, groups: list[list[int]]) -> None:
        alike = {card for cards in groups for card in cards}
        if not alike:
            return
        for type_, value in live_values(table, self._program, only_cards=True):
            if not alike.isdisjoint(cards_in(table.rules, type_, value)):
                raise UntrackableError

    def _uneven_shuffles(self, base: Attempt, facts: Assignment) -> list[list[int]]:
        """Lists the shuffles of unequally known cards, which a pointer would keep apart."""
        masks = self.memory.masks
        return [
            list(cards)
            for cards in base.shuffles
            if len({masks[card] & facts.get(card, -1) for card in cards}) > 1
        ]

    def _check_shuffles(self, before: Table, base: Attempt) -> None:
        """Refuses shuffled cards that lie differently or differ in their variables."""
        after, kinds = base.table, before.rules.kinds
        for cards in base.shuffles:
            variables = kinds[after.kinds[cards[0]]].type.variables if cards else []
            each = [
                (before.turned.get(card, 2), before.cards[card][FACE])
                + tuple(after.values[variable.slot(card)] for variable in variables)
                for card in cards
            ]
            if each and each.count(each[0]) < len(each):
                raise UntrackableError

    def _check_variables(self, before: Table, after: Table) -> None:
        """Refuses a secret variable that changed after an unseen pick, as it may tell of that."""
        for variable in filter(is_secret, after.rules.variables.values()):
            for owner in variable.owners:
                changed = before.values[variable.slot(owner)] != after.values[variable.slot(owner)]
                if changed and not sees_variable(after, self._viewer, variable, owner):
                    raise UntrackableError

    def _unknown_groups(self, base: Attempt) -> list[list[int]]:
        table, masks, of_kind = base.table, self.memory.masks, self._sets.of_kind
        groups = (
            [card for card in table.zones[zone] if masks[card] & ~of_kind[table.kinds[card]]]
            for zone in {table.where[card] for card in base.keys}
            if not table.rules.zones[zone].kind.ordered and len(table.zones[zone]) > 1
        )
        return [group for group in groups if group]

    def _learn(self, base: Attempt, shown: Assignment, facts: Assignment) -> None:
        memory, sets = self.memory, self._sets
        for key, cards in facts.items():
            if isinstance(key, int):
                memory.masks[key] &= cards
        for number, shuffled in enumerate(base.shuffles):
            memory.unite(shuffled)
            for place, card in enumerate(shuffled):
                cards = shown.get((number, place), -1) & facts.get((number, place), -1)
                if not memory.masks[card] & cards:
                    raise UntrackableError
                if (kind := sets.only_kind(memory.masks[card] & cards)) is not None:
                    memory.see(card, kind)
                else:
                    memory.masks[card] &= cards

    def _note_hints(self, base: Attempt, facts: Assignment) -> None:
        tags, masks = self.scene.tags, self.memory.masks
        narrowed = [card for card, key in base.keys.items() if key in facts]
        if narrowed:
            self.hints[self.steps] = [Narrowed(tags[card], masks[card]) for card in narrowed]

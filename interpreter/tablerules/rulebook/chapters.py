"""What a rulebook says, in the order in which a stranger needs it. It is laid out elsewhere."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.wording import joined, spoken
from tablerules.knowledge.events import capital
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Turns
from tablerules.model.looks import as_text
from tablerules.model.rules import NO_FACE, Option
from tablerules.rulebook.card_numbers import card_fronts
from tablerules.rulebook.components import allowed_values, rule_sections
from tablerules.rulebook.step_outlines import Lines, Outliner
from tablerules.source.tree import Node, bare

_LEAD = re.compile(r"([^:.]{1,60}): (.+)", re.DOTALL)
_MOST_COLUMNS = 4  # of numbers; more than this share one


@dataclass(frozen=True)
class Entry:
    lead: str
    text: str
    steps: tuple[tuple[int, str], ...] = ()  # each after its depth


@dataclass(frozen=True)
class Reference:
    kind: str
    headings: list[str]
    rows: list[tuple[str, ...]]


@dataclass(frozen=True)
class Chapter:
    heading: str
    entries: list[Entry]
    references: list[Reference] = field(default_factory=list)
    is_aid: bool = False  # to be cut out


@dataclass(frozen=True)
class Rulebook:
    title: str
    opening: list[str]
    chapters: list[Chapter]


def rulebook(presentation: Presentation) -> Rulebook:
    game, tree = presentation.compiled.game, presentation.compiled.source.tree
    (title, opening), *others = rule_sections(game)
    said = {heading: [*map(_entry, paragraphs)] for heading, paragraphs in others}
    texts = game.texts

    outliner = Outliner(presentation.rules, tree)

    def unexplained(section: str, outline: Callable[[Node], Lines]) -> Iterator[Entry]:
        """Where the author has written no sentence, the rule itself has to serve."""
        for name, node in tree[section].pairs():
            if not texts.get(section, {}).get(bare(name.text)):
                yield Entry(outliner.title(name.text), "", outline(node))

    def flow(name: str) -> list[Entry]:
        text = texts.get("flow", {}).get(name)
        steps = outliner.steps(tree[name])
        return [Entry("", text)] if text else [Entry("", "", steps)] * bool(steps)

    def move(heading: str, action: Node) -> Entry:
        if text := texts["actions"].get(bare(heading)):
            return Entry(capital(spoken(bare(heading))), text)
        return Entry(outliner.title(heading), "", outliner.action(action))

    setup, play = flow("setup"), flow("play")
    moves = [move(key.text, action) for key, action in tree["actions"].pairs()]
    has_prose = bool(texts.get("flow") or texts.get("procedures"))
    described = {**texts.get("procedures", {}), **texts.get("triggers", {})}
    parts = [Entry(capital(spoken(name)), text) for name, text in described.items()]
    terms, winning = said.get("Terms", []), said.get("Winning", [])
    if not has_prose:
        for section in ("procedures", "triggers"):
            parts += unexplained(section, outliner.steps)
        terms += unexplained("functions", outliner.value)
    rules_of = {
        one.lead: one
        for one in (
            *unexplained("scoring", outliner.value),
            *unexplained("endings", outliner.steps),
        )
    }
    winning = [_with_rule(entry, rules_of) for entry in winning]
    aid = [
        replace(one, text=_first_sentence(one.text), steps=one.steps if is_whole else ())
        for is_whole, part in ((True, play), (False, moves), (True, winning))
        for one in part
    ]
    has_turns = any(isinstance(one, Turns) for one in Parts(presentation.compiled.checked).steps)
    chapters = [
        Chapter("Components", [*said.get("Cards", []), *said.get("The table", [])]),
        Chapter("Setup", setup),
        Chapter("How to play", [*play, *parts]),
        Chapter("On your turn" if has_turns else "The moves", moves),
        Chapter("The end, and scoring", winning),
        Chapter("Terms", terms),
        Chapter("Rulings", said.get("Rulings", [])),
        Chapter("Options", [*map(_option, game.options.values())]),
        Chapter("Card reference", [], [*_references(presentation)]),
        Chapter("Player aid", aid, is_aid=True),
    ]
    return Rulebook(title, opening, [one for one in chapters if one.entries or one.references])


def differences(old: Rulebook, new: Rulebook) -> Rulebook:
    before = {chapter.heading: chapter for chapter in old.chapters}
    after = {chapter.heading: chapter for chapter in new.chapters}
    chapters = []
    for heading in {**after, **before}:
        was, now = (one.get(heading, Chapter(heading, [])) for one in (before, after))
        changed = [entry for entry in now.entries if entry not in was.entries]
        kept = {entry.lead for entry in now.entries}
        gone = [entry.lead for entry in was.entries if entry.lead and entry.lead not in kept]
        rows = {(one.kind, row) for one in was.references for row in one.rows}
        references = [
            replace(one, rows=different)
            for one in now.references
            if (different := [row for row in one.rows if (one.kind, row) not in rows])
        ]
        names = {row[0] for one in now.references for row in one.rows}
        gone += dict.fromkeys(r[0] for one in was.references for r in one.rows if r[0] not in names)
        changed += [Entry("No longer in the game", f"{joined(gone)}.")] * bool(gone)
        if (changed or references) and not (now.is_aid or was.is_aid):
            chapters.append(Chapter(heading, changed, references))
    note = (
        f"Play {old.title}, with these changes." if chapters else f"It reads as {old.title} does."
    )
    return Rulebook(
        new.title, [*(one for one in new.opening if one not in old.opening), note], chapters
    )


def _entry(paragraph: str) -> Entry:
    found = _LEAD.fullmatch(paragraph)
    return Entry(found[1], found[2]) if found else Entry("", paragraph)


def _with_rule(entry: Entry, rules: dict[str, Entry]) -> Entry:
    rule = rules.get(entry.lead or entry.text)
    return replace(rule, text=entry.text if entry.lead else "") if rule else entry


def _option(option: Option) -> Entry:
    allowed = allowed_values(option)
    value = {True: "yes", False: "no"}[option.value] if type(option.value) is bool else option.value
    usual = f"Here: {value}{f' (it may be {allowed})' * bool(allowed)}."
    text = option.text and option.text.rstrip(".") + ". "
    return Entry(capital(spoken(option.name)), f"{text}{usual}")


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?]) (?=[A-Z])", text, maxsplit=1)[0]


def _references(presentation: Presentation) -> Iterator[Reference]:
    """A row for each card, or for each different half."""
    rules, looks = presentation.rules, presentation.looks
    for card_type in rules.card_types.values():
        copies: dict[tuple[str, tuple[tuple[str, int], ...], str], int] = {}
        for kind, by_face in zip(rules.kinds, looks.kinds, strict=True):
            for entry in card_fronts(kind) if kind.type is card_type else ():
                panel = by_face.get(entry.face, by_face[NO_FACE]).panels[0]
                words = ". ".join(filter(None, map(as_text, (panel.type_line, panel.text))))
                key = capital(entry.label), tuple(entry.numbers.items()), capital(words)
                copies[key] = copies.get(key, 0) + len(kind.copies)
        names = list(dict.fromkeys(name for _, numbers, _ in copies for name, _ in numbers))
        is_wide, has_words = len(names) > _MOST_COLUMNS, any(words for *_, words in copies)
        rows = []
        for (label, numbers, words), count in (
            sorted(copies.items()) if card_type.faces else copies.items()
        ):
            cells = [str(dict(numbers).get(name, "")) for name in names]
            if is_wide:
                cells = [", ".join(f"{name} {value}" for name, value in numbers if value)]
            rows.append((label, str(count), *cells, *[words] * has_words))
        middle = ["Numbers"] if is_wide else [*map(capital, names)]
        headings = ["Name", "Copies", *middle, *["Text"] * has_words]
        if rows:
            yield Reference(capital(spoken(card_type.name)), headings, rows)

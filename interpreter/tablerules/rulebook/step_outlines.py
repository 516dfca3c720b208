"""Outlines the steps of rules that have no sentence of their own."""

import re
from collections.abc import Callable, Iterator

from tablerules.diagnostics.wording import capital, inert, joined, spoken
from tablerules.documents.document import Outline
from tablerules.language.expressions.sentences import VALUE, closing
from tablerules.language.syntax.parser import Syntax, parse
from tablerules.language.syntax.syntax_errors import ParseError
from tablerules.model.rules import Rules
from tablerules.rulebook.expression_words import ExpressionWords
from tablerules.source.tree import Mapping, Node, bare

_DECISIONS = {
    "choose": "do one of: {}",
    "may": "you may do one of: {}",
    "may_repeat": "you may do, as often as you like: {}",
    "sealed": "all choose in secret, then reveal: {}",
    "race": "all race to: {}",
}
_VALUES = {"repeat": "repeat, {} times", "from": "starting with {}", "who": "by {}"}
_EFFECTS = {
    "swap": "swap {} with {}",
    "reverse": "reverse the order of {}",
    "shuffle": "shuffle {}",
    "roll": "roll {}",
    "give_turn": "the next turn goes to {}",
    "skip": "skip the next turn of {}",
}
_PHRASES = {
    "extra turn": "take an extra turn",
    "reverse direction": "reverse the direction of play",
    "end turn": "the turn ends",
    "end game": "the game ends",
}
_HOLD_STEPS = ("do", "then", "else")
_SAID = re.compile(r"(?:openly )?say (.*)")


class Outliner:
    def __init__(self, rules: Rules, tree: Node) -> None:
        self._words = ExpressionWords(
            rules, (bare(key.text) for key, _ in tree["functions"].pairs())
        )

    def title(self, heading: str) -> str:
        """Name a function, a procedure or an action, with its parameters."""
        name, *given = re.findall(r"[^\s(),]+", heading)
        named = joined(map(self._words.introduce, given))
        return capital(inert(f"{spoken(name)}, for {named}" if given else spoken(name)))

    def steps(self, node: Node) -> Outline:
        return tuple(self._lines(node, 0))

    def value(self, node: Node) -> Outline:
        """Outline a function, or a score line with or without a `for`."""
        each = self._read(node["for"], "expression", self._words.each)
        body = node["points"] or node["is"] or node
        words = self._read(body, "expression", self._words.value)
        return ((0, capital(f"for each {each}: {words}" if each else words)),)

    def live(self, node: Node) -> Outline:
        """Outline a live field, in whose expression a field's name is its printed value."""
        zones = joined((f"the {spoken(one.word())}" for one in node["in"].each()), "or")
        words = self._read(node["is"] or node, "expression", self._words.value)
        return ((0, capital(f"in {inert(zones)}: {words}" if zones else words)),)

    def action(self, action: Node) -> Outline:
        lines = []
        for key, choice in action["with"].pairs():
            when = self._condition(choice["if"])
            source = self._read(choice["from"] or choice, "choice", self._choice)
            picked = f"pick {inert(self._words.introduce(key.text))}{source}"
            lines.append(f"If {when}: {picked}" if when else capital(picked))
        for _, condition in action["require"].pairs():
            when = self._condition(condition["if"])
            now = self._condition(condition["that"] or condition)
            after = self._condition(condition["after"])
            that = " and ".join(filter(None, [now, after and f"this holds afterwards: {after}"]))
            lines.append(f"If {when}: only if {that}" if when else f"Only if {that}")
        if action["right"]:
            lines.append(f"It is right if {self._condition(action['right'])}")
        return (*((0, line) for line in lines), *self.steps(action["do"]))

    def _lines(self, node: Node, depth: int) -> Iterator[tuple[int, str]]:
        for step in node.each():
            if not isinstance(step, Mapping):
                if step.word():
                    yield depth, capital(self._effect_at(step))
                continue
            heading = [*filter(None, (self._heading(key.text, one) for key, one in step.pairs()))]
            if heading:
                yield depth, capital(", ".join(heading))
            for key in _HOLD_STEPS:
                if key == "else" and step[key]:
                    yield depth, "Otherwise"
                yield from self._lines(step[key], depth + 1 if heading else depth)

    def _heading(self, key: str, node: Node) -> str:
        if key in _DECISIONS:
            actions = [self._read(one, "expression", self._words.use) for one in node.each()]
            is_forced = key == "choose" and len(actions) == 1
            return ("do {}" if is_forced else _DECISIONS[key]).format(joined(actions, "or"))
        match key:
            case "if" | "else if" | "while" | "until":
                opening = {"else if": "otherwise, if", "while": "as long as"}.get(key, key)
                return f"{opening} {self._condition(node)}"
            case "for":
                return f"for each {self._read(node, 'expression', self._words.each)}"
            case "repeat" | "from" | "who":
                return _VALUES[key].format(self._read(node, "expression", self._words.value))
            case "turns":
                return f"take turns {inert(node.word())}"
            case "on":
                return self._read(node, "event", self._event)
        return ""

    def _read(self, node: Node, start: str, say: Callable[[Syntax], str]) -> str:
        return self._said(" ".join(node.word().split()), start, say)

    def _said(self, text: str, start: str, say: Callable[[Syntax], str]) -> str:
        try:
            return inert(say(parse(text, start))) if text else ""
        except ParseError:  # A step that no game reaches may never have been read.
            return inert(text)

    def _condition(self, node: Node) -> str:
        return self._read(node, "expression", self._words.condition)

    def _choice(self, choice: Syntax) -> str:
        is_several = choice.kind in ("several", "any_number")
        return f"{':' if is_several else ' from'} {self._words.value(choice)}"

    def _event(self, event: Syntax) -> str:
        if event.kind == "crossing":
            card, verb, zone = (part.text for part in event.parts)
            return f"when {self._words.introduce(card)} {verb} the {spoken(zone)}"
        name, *given = (part.text for part in event.parts)
        usual = {"turn_started": "at the start of each turn", "turn_ended": "after each turn"}
        named = joined(map(self._words.introduce, given))
        own = f"on “{spoken(name)}”"
        return usual.get(name, f"{own} for {named}" if given else own)

    def _effect_at(self, node: Node) -> str:
        if said := _SAID.fullmatch(" ".join(node.word().split())):
            return inert(f"say: “{self._filled_in(said[1])}”")
        return self._read(node, "effect", self._effect)

    def _filled_in(self, text: str) -> str:
        words, start = "", 0
        while found := VALUE.search(text, start):
            end = found[3] and closing(text, found.start(3)) or found.end()
            value = self._said(text[found.start() + 1 : end], "expression", self._words.value)
            words, start = words + text[start : found.start()] + (found[1] or f"[{value}]"), end
        return words + text[start:]

    def _effect(self, effect: Syntax) -> str:
        words, parts = self._words, effect.parts
        value = words.value
        match effect.kind:
            case "move":
                cards, bottom, zone, facing = parts
                goal = f"the bottom of {value(zone)}" if bottom else value(zone)
                return f"move {words.cards(cards)} to {goal} {facing.text}".rstrip()
            case "create":
                what, bottom, zone, facing, local = parts
                goal = f"at the bottom of {value(zone)}" if bottom else f"in {value(zone)}"
                called = f", and call it {words.introduce(local.text)}" if local else ""
                return f"put a new {words.new_card(what)} {goal} {facing.text}".rstrip() + called
            case "destroy":
                return f"take {words.cards(parts[0])} out of play"
            case "turn" | "turning":
                return f"turn {words.cards(parts[0])} {parts[1].text}"
            case "show":
                return f"show {words.cards(parts[0])}{self._audience(parts[1])}"
            case "tell" | "tell_whether":
                field = f"the {spoken(parts[0].text)} of {words.cards(parts[1])}"
                fact = field if effect.kind == "tell" else f"whether {field} is {value(parts[2])}"
                return f"tell {fact}{self._audience(parts[-1])}"
            case "choose":
                return f"pick {words.introduce(parts[0].text)}{self._choice(parts[1])}, if you can"
            case "pick":
                name = words.introduce(parts[1].text) if parts[1].text else value(parts[1])
                return f"draw {name} at random from {value(parts[2])}"
            case "let":
                meaning = value(parts[2])
                return f"let {words.introduce(parts[0].text)} be {meaning}"
            case "assign" if parts[0].kind == "member" and parts[2].text in ("true", "false"):
                return f"from now on, {words.condition(parts[0], parts[2].text == 'true')}"
            case "assign":
                frames = {"=": "set {0} to {1}", "+=": "add {1} to {0}", "-=": "take {1} off {0}"}
                return frames[parts[1].text].format(value(parts[0]), value(parts[2]))
            case "announce":
                return f"all that happens on {self._words.use(parts[0])} happens now"
            case "phrase":
                return _PHRASES[effect.text]
            case "run":
                return f"carry out {self._words.use(parts[0])}"
        return _EFFECTS[effect.kind].format(*map(value, parts))

    def _audience(self, seats: Syntax) -> str:
        return f" to {self._words.value(seats)}" if seats else ""

"""Makes up rulesets of a few cards, from every step, effect and kind of secret.

`small_ruleset(seed)` is the text of one, which loads without errors. Most are small enough for
`enumeration.walk`. Some lines of play end in a fault, as they may in a designer's first draft.
"""

import json
from random import Random

ROW, PILE, DECK = "row", "pile", "deck"


def small_ruleset(seed):
    return _Writer(Random(seed)).text()


def when(condition, then, otherwise=None):
    return {"if": condition, "then": then} | ({"else": otherwise} if otherwise else {})


class _Writer:
    def __init__(self, random):
        self.random = random
        self.players = self.one(2, 2, 3)
        self.backs, self.dice, self.slots = (self.chance(odds) for odds in (0.2, 0.25, 0.15))
        self.hand_seen_by = self.one("owner", "owner", "owner", "others")
        self.actions, self.names = {}, 0

    def one(self, *items):
        return items[int(self.random.random() * len(items))]

    def chance(self, odds):
        return self.random.random() < odds

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def text(self):
        count = 3 if self.dice else self.one(3, 4)
        values = self.one([1, 2, 3, 4], [1, 2, 3, 4], [1, 1, 2, 3], [1, 1, 2, 2])[:count]
        card = {
            "fields": {"n": "number"},
            "list": [{"n": n, "copies": values.count(n)} for n in sorted(set(values))],
            "computed": {"odd": "n % 2 == 1"},
            "label": "c$n",
        }
        if self.backs:
            card["faces"] = {
                "front": {"shown": "n"},
                "back": {"shown": "n % 2", "label": "b$shown"},
            }
        ruleset = {
            "format": 1,
            "name": "Small",
            "players": self.players,
            "cards": {"card": card},
            "zones": self.zones(),
            "variables": self.variables(),
            "procedures": {"bump(k)": ["me.points += k"]},
            "setup": self.setup(),
            "play": [self.round() for _ in range(self.one(1, 2, 2))],
            "actions": self.actions,
            "triggers": {"echo": {"on": "called(k)", "do": "tally += k"}},
            "scoring": {"points": self.one("me.points", "me.points + sum(c.n for c in me.hand)")},
            "show_scores": self.one("at the end", "at the end", "always"),
        }
        if self.chance(0.2):
            on = self.one("c enters pile", "c leaves row", "turn_started", "turn_ended")
            ruleset["triggers"]["other"] = {"on": on, "do": self.one("code += 1", "tally += 1")}
        if self.dice:
            ruleset["cards"]["die"] = {"sides": {"pips": "1..2"}, "copies": 2}
        return "".join(f"{key}: {json.dumps(value)}\n" for key, value in ruleset.items())

    def zones(self):
        zones = {
            DECK: {"holds": "card", "seen_by": "nobody"},
            ROW: {"holds": "card", "seen_by": "nobody"},
            PILE: {"holds": "card", "seen_by": self.one("everyone", "everyone", "top only")},
            "hand": {"holds": "card", "seen_by": self.hand_seen_by, "per": "player"},
            "box": {"holds": "card", "seen_by": self.one("nobody", "everyone"), "ordered": False},
        }
        if self.slots:
            zones["upon"] = {"holds": "card", "seen_by": "everyone", "per": "card"}
        if self.dice:
            zones["cup"] = {"holds": "die", "seen_by": "owner", "per": "player"}
            zones["tray"] = {"holds": "die", "seen_by": "everyone"}
        return zones

    def variables(self):
        return {
            "points": {"per": "player", "start": 0},
            "tally": {"start": 0, "quiet": self.chance(0.5)},
            "code": {"start": 0, "seen_by": "nobody"},
            "bid": {"per": "player", "start": 0, "seen_by": "owner"},
            "marked": {"type": "card or none", "seen_by": self.one("everyone", "nobody")},
            "notch": {"per": "card", "start": 0},
        }

    def setup(self):
        steps = ["move card to deck", "shuffle deck"]
        dealt = self.one("seat(1)", "seat(2)")
        steps += self.one(
            ["move top(deck) to seat(1).hand", "move top(deck) to seat(2).hand"],
            [f"move top(deck, 2) to {dealt}.hand"],
            [f"move top(deck, 2) to {dealt}.hand", f"move top(deck) to left({dealt}).hand"],
        )
        steps += self.one(
            [], ["move deck to row"], [when("not empty(deck)", "move top(deck) to row")]
        )
        if self.chance(0.3):
            steps.append(self.one("pick code from 1..2", "pick marked from card"))
        if self.dice:
            steps += ["move first(die) to seat(1).cup", f"move top(die) to {dealt}.cup", "roll die"]
        return steps

    def round(self):
        body = [*self.steps(self.one(0, 0, 1)), self.decision(), *self.steps(self.one(0, 0, 1))]
        if self.chance(0.25):  # a local that keeps a secret while somebody decides
            kept = self.name("kept")
            value, use = self.one(
                ("sum(c.n for c in me.hand)", f"me.points += {kept}"),
                ("code", f"say It was ${kept}"),
                ("top(deck + row + me.hand)", when(f"{kept} != none", f"show {kept}")),
            )
            body = [f"let {kept} = {value}", *body, use]
        elif self.chance(0.1):
            body = [when(self.condition(), body, [self.decision()])]
        seat = f"seat({self.one(1, 2)})"
        counter = self.name("rounds")
        return self.one(
            {"for": f"me in list({seat})", "do": body},
            {"for": f"me in list({seat})", "do": body},
            {"for": "me in list(seat(1), seat(2))", "do": body},
            {"for": f"me in list({seat})", "do": {"repeat": 2, "do": body}},
            when(
                "true",
                [
                    f"let {counter} = 0",
                    {
                        "turns": self.one("clockwise", "counterclockwise"),
                        "from": seat,
                        "until": f"{counter} == 2",
                        "do": [f"{counter} += 1", *body, *self.turn_effect()],
                    },
                ],
            ),
            when(
                "true",
                [
                    f"let {counter} = 0",
                    {
                        "while": f"{counter} < 1",
                        "do": [f"{counter} += 1", {"for": f"me in list({seat})", "do": body}],
                    },
                ],
            ),
        )

    def turn_effect(self):
        effect = self.one(
            "extra turn", "skip left(me)", "give turn to me", "reverse direction", "end turn"
        )
        return self.one([], [effect], [when(self.condition(), effect)])

    def decision(self):
        kind = self.one(*["choose"] * 5, "may", "may", "sealed", "sealed", "race", "may_repeat")
        if kind == "race":
            name = self.name("react")
            self.actions[name] = {
                "right": self.condition(),
                "do": self.one([], ["code += 1"], ["show me.hand"]),
            }
            award = {"for": "r in reactions where r.right", "do": "r.player.points += 1"}
            return {
                "race": name,
                "who": "list(seat(1), seat(2))",
                "tie": 5,
                "limit": 99,
                "do": award,
            }
        if kind == "may_repeat":
            name = self.name("shed")
            self.actions[name] = {"with": {"c": "me.hand"}, "do": self.to_zone("c", True)}
            return {kind: name}
        names = [self.action() for _ in range(self.one(1, 1, 2))]
        if kind != "may" and all("with" in self.actions[name] for name in names):
            names.append(self.name("rest"))
            self.actions[names[-1]] = {
                "require": {"idle": self.one("empty(me.hand)", "count(me.hand) < 2", "true")},
                "secret": self.actions[names[0]]["secret"],
            }
        return {kind: names} | ({"who": "list(seat(1), seat(2))"} if kind == "sealed" else {})

    def action(self):
        name = self.name("act")
        action = self.actions[name] = {"secret": self.chance(0.25)}
        sort = self.one("hand", "hand", "hand", "row", "number", "number", "several", "none")
        steps, condition = [], None
        if sort in ("hand", "row"):
            action["with"] = {"c": "me.hand" if sort == "hand" else ROW}
            steps = self.with_card("c")
            if sort == "hand" and self.hand_seen_by == "owner":
                condition = self.one("c.odd or not any(d.odd for d in me.hand)", "c.n > 1")
            if self.backs and sort == "hand" and self.hand_seen_by == "owner" and self.chance(0.4):
                action["with"]["f"] = "c.faces"
                steps = [f"move f to {self.one(PILE, PILE, ROW)}"]
        elif sort == "number":
            action["with"] = {"k": "1..2"}
            asked = "c in left(me).hand where c.n == k"
            steps = self.one(
                ["me.bid = k"],
                ["me.bid = k", when("k == code", "me.points += 1")],
                ["code += k"],
                [when(f"any({asked})", [f"show {asked}", f"move ({asked}) to me.hand"], "say No")],
                ["bump(k)", "announce called(k)"],
            )
            if self.hand_seen_by == "owner":
                condition = self.one("any(c.n == k for c in me.hand)", "k > me.bid")
        elif sort == "several":
            action["with"] = {"cs": self.one("any of me.hand", "2 of me.hand", "1..2 of row")}
            steps = [self.to_zone("cs")]
        if condition and self.chance(0.5):
            action["require"] = {"fair": {"that": condition, "reason": "That is not fair"}}
        action["do"] = steps + self.steps(self.one(0, 1))
        return name

    def to_zone(self, cards, away=False):
        zone = self.one(PILE, PILE, ROW, DECK, "box", f"bottom of {DECK}", "left(me).hand")
        facing = "" if away else self.one("", "", "", "", " face up", " face down")
        return f"move {cards} to {zone}{facing}"

    def with_card(self, card):
        onto = when(f"not empty(pile) and top(pile) != {card}", f"move {card} to top(pile).upon")
        return self.one(
            [self.to_zone(card)],
            [self.to_zone(card)],
            [self.to_zone(card), f"me.points += {card}.n"],
            [f"show {card}"],
            [f"show {card} to {self.one('me', 'left(me)')}"],
            [f"turn {card} face {self.one('up', 'up', 'down')}"],
            [f"tell odd of {card}{self.one('', ' to me', ' to left(me)')}"],
            [f"marked = {card}"],
            [f"{card}.notch += 1"],
            [f"tally = {card}.n"],
            [f"say It is $({card}.odd)"],
            [f"me.points += 1 if {card} == marked else 0"],
            [when("not empty(deck)", f"swap {card} with top(deck)")],
            [onto] if self.slots else [self.to_zone(card)],
        )

    def condition(self):
        return self.one(
            "any(c.odd for c in me.hand)",
            "any(c.n == 1 for c in left(me).hand)",
            "code == 1",
            "me.bid > left(me).bid",
            "marked in me.hand",
            "not empty(deck) and top(deck).odd",
            "empty(pile)",
            "any(d.pips == 1 for d in me.cup)" if self.dice else "tally > 0",
        )

    def steps(self, count):
        return [step for _ in range(count) for step in self.step()]

    def step(self):
        zone, local = self.one(DECK, ROW, PILE, "me.hand", "left(me).hand"), self.name("x")
        steps = self.one(
            [when(f"not empty({zone})", self.with_card(f"top({zone})"))],
            [when(f"not empty({zone})", [f"pick {local} from {zone}", *self.with_card(local)])],
            [when("not empty(deck)", "move top(deck) to me.hand")],
            [when("not empty(row)", [f"choose {local} from row", *self.with_card(local)])],
            [self.to_zone(self.one(zone, f"reversed({zone})", f"sort(c in {zone} by c.n)"))],
            [{"for": f"c in {zone} where c.odd", "do": self.with_card("c")}],
            [f"move {zone} to deck", "shuffle deck"],
            [f"{self.one('shuffle', 'reverse')} {self.one(DECK, ROW, PILE)}"],
            [self.one("pick me.bid from 1..2", "pick code from 1..2", "pick tally from 1..2")],
            [self.one("say The code is $code", "tally = me.bid", "me.points += left(me).bid")],
            [
                when(
                    self.condition(), self.one("me.points += 1", "code += 1", "say Yes", "end game")
                )
            ],
            [f"tell whether n of {zone} is 1{self.one('', ' to me')}"],
            [self.one("left(me).out = true", f"show {zone}", f"show {zone} to me")],
        )
        if self.dice and self.chance(0.5):
            steps = self.one(
                ["roll me.cup"],
                ["roll first(die)"],
                ["show me.cup"],
                ["turn me.cup face up"],
                ["move me.cup to tray"],
                ["move tray to me.cup"],
                ["tally = sum(d.pips for d in die)"],
            )
        return steps

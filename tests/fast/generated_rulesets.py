"""Rulesets of random, well-typed rules. Most load, and some of their games end in a fault."""

import random
import re

import yaml

FIXED = """
format: 1
name: Generated
players: 4
teams: 2
enums: {suit: [red, blue, gold]}
tables:
  role:
    columns: {cost: number, worth(k): number formula, effect: steps}
    rows:
      baker: {cost: 1, worth: k + count(pile), effect: n += 1}
      smith: {cost: 2, worth: 2 * k}
cards:
  card:
    one_per: {suit: suit, value: 1..3}
    copies: 2
    faces:
      front: {role: baker, label: $suit}
      flip: {if: value > 1, role: smith, label: flipped}
      back: {role: smith, label: reverse side}
  die: {copies: 3, sides: {pips: "list(1, 1, 2, 3)"}}
zones:
  tray: {holds: die, seen_by: everyone, ordered: false}
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: top only}
  pool: {holds: card, seen_by: everyone, ordered: false}
  hand: {holds: card, seen_by: owner, per: player}
  fan: {holds: card, seen_by: others, per: team}
  under: {holds: card, seen_by: everyone, per: card, ordered: false}
  cell: {holds: card, seen_by: everyone, one_per: 1..4, columns: 2}
variables:
  n: {start: 0}
  clock: {start: 0}
  coins: {per: player, start: 1}
  mark: {per: card, start: 0}
  secret: {per: card, start: 0, seen_by: nobody}
  kept: {type: list of card}
  heaps: {type: list of list of card}
  numbers: {per: player, type: list of number}
  prices: {type: number per suit}
  latest: {type: card or none}
functions:
  shown(p): c for z in cell for c in z where any(d.suit == c.suit for d in p.hand)
  depth(cs): 0 if empty(cs) else 1 + depth(cs - list(first(cs)))
endings:
  rich: {if: me.coins > 12, result: win}
  broke: {if: n == 3, result: draw, tested: at the end}
setup:
  - move die to tray
  - roll tray
  - move card to deck
  - shuffle deck
  - move top(deck, 3) to pool
  - move top(deck, 2) to pile
  - {for: p in players, do: "move top(deck, 2) to p.hand"}
"""
# <type> is filled in, @ is a new name, and ~ is the nearest such name around. The first three forms
# of each type hold no others.
FORMS = {
    "number": """
        n; me.coins; 2;
        depth(<cards>); sum(@.pips for @ in tray); power(<number> % 5, 3); count(regions(<cells>));
        count(@ in subsets(top(card + <cards>, 4)) where count(@) < <number>);
        0; (-3); (<number> + <number>); (<number> - <number>);
        (<number> * <number>); (<number> / 2); (<number> % 3); count(<cards>); sum(<numbers>);
        abs(<number>); <card>.value; min(<number>, <number>); max(<number>, 1, <number>);
        lookup(count(<cards>), 4, <number>, 6); prices[<suit>]; number(<player>);
        (<number> if <boolean> else <number>); <card>.mark; count(heaps);
        <card>.role.worth(<number>); count(group(@ in <cards> by @.suit)); row(cell[3]);
        <player>.coins
    """,
    "boolean": """
        true; (n > 1); empty(kept);
        connected(cell[1], cell[4], <cells>); (distance(<cells>, cell[2]) == 1);
        (<number> < <number>); (<cards> == <cards>); (not <boolean>);
        (<boolean> and <boolean>); (<boolean> or <boolean>);
        any(@.value > <number> for @ in <cards>); all(@ != <number> for @ in <numbers>);
        (<number> in <numbers>); (<cards> in heaps); (latest == top(<cards>));
        (position(<number>, <numbers>) == 1); (owner(<zone>) == me); (host(<card>) != none);
        (prices == map(<number> for @ in suit)); (key(<zone>) == 2);
        (max(@ in <cards> by @.value then @.suit) == min(@ in <cards> by @.value))
    """,
    "numbers": """
        me.numbers; (1..3); list(2, 2, 1); (@.value for @ in <cards>); (<numbers> + <numbers>);
        (<numbers> - <numbers>); sort(<numbers>); distinct(<numbers>); reversed(<numbers>);
        (0..min(40, <number>)); (@ * <number> for @ in <numbers> where @ > 0); list(<number>)
    """,
    "cards": """
        (pool + list()); kept; (me.hand + list()); (@ in <zone> where @.value > <number>);
        (<cards> + <cards>); (<cards> - <cards>); sort(@ in <cards> by @.value then @.suit);
        shown(<player>); top(<zone>, 0); first(card, 3); distinct(<cards>);
        (@@ for @ in heaps for @@ in @); reversed(<zone>)
    """,
    "cells": "neighbours(cell[1]); list(cell[3]); cell; (@ in cell where count(@) < <number>)",
    "card": """
        first(card); top(card); card[5]; (top(<cards>) if false else card[6]);
        first(<cards> + card); top(card + <cards>)
    """,
    "zone": """
        pile; pool; me.hand; deck; <player>.hand; me.team.fan; cell[1 + <number> % 4];
        <card>.under
    """,
    "player": """
        me; left(me); seat(1); next(<player>); left(<player>, <number>);
        top(clockwise(<player>))
    """,
    "suit": """
        red; blue; gold; <card>.suit
    """,
    "effect": """
        n += 1; extra turn; reverse direction;
        roll tray; roll first(tray); choose @ from pool + <cards> - me.team.fan - deck;
        n = <number> % 50; <player>.coins += <number> % 9;
        move <cards> to <zone>; move <zone> to <zone>; move <cards> to bottom of <zone>;
        shuffle <zone>; move <card> to <zone> face down; move first(<card>.faces) to <zone>;
        turn <cards> face up; turn <cards> face down; swap <card> with <card>; reverse <zone>;
        kept = top(card + <cards>, 9); kept = <zone>; heaps = group(@ in <cards> by @.value);
        heaps = list(<cards>, <cards>); me.numbers = first(<numbers> + (1..5), 5);
        prices[<suit>] = <number> % 9; <card>.mark += 1; <card>.secret += 1;
        latest = top(<cards>); pick n from <numbers> + list(1); skip <player>;
        give turn to <player>; <player>.out = <boolean>; <card>.role.effect; say $(<number>);
        end turn
    """,
    "choice": """
        me.hand; pool; 1..3;
        subsets(me.hand, 2); subsets(pool + pile, 1, 2); subsets(<numbers>, 2); tray; any of tray;
        subsets(tray); first(tray).faces;
        pile + pool + me.hand; deck; <numbers>; 2 of pool; any of me.hand;
        cell; 2 of <numbers>; (@@ for @ in pool for @@ in @.faces); <card>.faces; heaps; players;
        me.team.fan; (@@ for @ in pool for @@ in @.under); kept - deck
    """,
}


class Generator:
    def __init__(self, seed, forms=FORMS):
        self.rng, self.names, self.forms = random.Random(seed), 0, forms

    def of(self, type_, depth=3, item=""):
        forms = [form.strip() for form in self.forms[type_].split(";")]
        self.names += 1
        form = self.rng.choice(forms if depth > 0 else forms[:3])
        form, item = form.replace("~", item), f"x{self.names}" if "@" in form else item
        form = form.replace("@@", f"y{self.names}").replace("@", f"x{self.names}")
        return re.sub(r"<(\w+)>", lambda hole: self.of(hole[1], depth - 1, item), form)

    def steps(self, depth, asks=False):
        return [self.step(depth, asks) for _ in range(self.rng.randint(1, 3))]

    def step(self, depth, asks):
        self.names += 1
        name, kind = f"z{self.names}", self.rng.randrange(12 if asks else 8) if depth else 0
        if kind < 5:
            return self.of("effect")
        if kind > 7:
            return self.decision()
        inner = self.steps(depth - 1, asks)
        if kind == 5:
            return {"if": self.of("boolean"), "then": inner, "else": self.steps(depth - 1, asks)}
        if kind == 6:
            return {"for": f"{name} in {self.of('zone')}", "do": [*inner, f"move {name} to pile"]}
        held = [f"let {name} = {self.of('cards')}", *inner, f"kept = {name}"]
        return {"repeat": 2, "do": held}

    def decision(self):
        some = self.rng.sample(["a", "b", f"c({self.of('cards')})"], 2)
        race = {"race": ["slap", "name"], "do": "n += count(r in fastest(reactions) where r.right)"}
        race |= {"tie": 20, "limit": 1000}
        together = {"sealed": ["d", "rest"]}
        return self.rng.choice([{"may": some}, {"choose": [*some, "rest"]}, race, together])

    def action(self, first="n += 1"):
        choices = {name: self.of("choice") for name in "uvw"[: self.rng.randint(1, 3)]}
        action = {"with": choices, "do": [first, *self.steps(1)]}
        for name, choice in choices.items():
            if re.match(r"\w+ of", choice) and self.rng.random() < 0.6:
                action["require"] = {"fits": f"count({name}) != {self.of('number', 1)}"}
            elif choice in ("pool", "me.hand", "deck"):
                action["require"] = {"fits": f"{name}.value != {self.of('number', 1)}"}
                action["do"].insert(0, f"move {name} to {self.of('zone', 1)}")
        return action

    def ruleset(self):
        data = yaml.load(FIXED, yaml.BaseLoader)
        turn = ["clock += 1", self.decision(), *self.steps(2, True), "more(me)"]
        data["play"] = [{"turns": "clockwise", "until": "clock > 14", "do": turn}]
        data["procedures"] = {"more(p)": [*self.steps(1, True), "p.coins += 1"]}
        data["actions"] = {
            "a": self.action(),
            "b": self.action(),
            "c(given)": self.action("kept = given"),
            "d": self.action(),
            "rest": {"do": "me.coins += 1"},
            "slap": {"right": self.of("boolean", 1)},
            "name": {"with": {"guess": "suit"}, "right": "any(c.suit == guess for c in pool)"},
        }
        data["scoring"] = {
            "plain": self.of("number"),
            "each": {"for": f"c in {self.of('cards', 1)}", "points": "c.value"},
        }
        data["tie_breaks"] = {"coins": "me.coins"}
        return yaml.dump(data, sort_keys=False, width=10_000).replace("'", '"')


def generated_ruleset(seed):
    return Generator(seed).ruleset()

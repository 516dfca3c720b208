"""Random rules on boards of many shapes, with what the fast engine's own passes look for."""

import yaml

from fast.generated_rulesets import Generator

BOARDS = [
    "{shape: squares, rows: 5, diagonals: true}",
    "{shape: squares, rows: 8}",
    "{shape: squares, rows: 7, columns: 11}",
    "{shape: hexagons, rows: 7, outline: hexagon}",
    "{shape: hexagons, rows: 12, outline: rhombus}",
    "{shape: squares, rows: 3, columns: 4}",
]
FIXED = """
format: 1
name: Generated board
players: 2
enums: {side: [dark, light]}
cards:
  man:
    one_per: {side: side, rank: 1..3}
    copies: 8
    faces: {plain: {power: rank}, crowned: {if: rank > 1, power: 9}}
zones:
  box: {holds: man, seen_by: everyone}
  cell: {holds: man, seen_by: everyone}
variables:
  n: {start: 1}
  clock: {start: 0}
  plays: {per: player, start: dark}
  marked: {type: zone of man or none}
  trail: {type: list of zone of man}
functions:
  mine(z): any(m.side == side[number(me)] for m in z)
  tall(z, k): not empty(z) and top(z).rank >= k
  held(p): z in cell where any(m.side == p.plays for m in z)
  own: z in cell where mine(z)
  vacant: z in cell where empty(z)
  rim: z in cell where count(neighbours(z)) < count(neighbours(cell[c3]))
  breathes(chain): any(empty(y) for x in chain for y in neighbours(x))
setup:
  - seat(2).plays = light
  - move man to box
  - shuffle box
  - for: z in cell where (row(z) * 3 + column(z)) % 5 < 2
    do: {if: count(box) > 14, then: move top(box) to z}
play:
  turns: clockwise
  until: clock == 30
  do: [clock += 1, choose: [put, step, clear, crown, mark]]
scoring: {men: count(own)}
actions:
  put: {with: {z: vacant}, require: {left: not empty(box)}, do: move top(box) to z}
  step:
    with: {start: own, goal: z in neighbours(start) where empty(z)}
    do: move top(start) to goal
  clear:
    with: {z: "first(cell - vacant + list(cell[c3]), 1)"}
    do: move (m for y in neighbours(z) for m in y) to box
  crown:
    with: {z: y in own where top(y).rank > 1}
    do: [move top(z) to box, move top(top(box).faces) to z]
  mark:
    with: {z: cell}
    do: [marked = z if n < 3 else none, n = n % 3 + 1, "trail = list(z, z) + neighbours(z)"]
"""
# A `test` is of one place, and `meets` is of a list of them.
FORMS = {
    "number": """
        n; 2; number(me);
        count(<places>); count(<places>); count(regions(<places>)); row(<place>);
        (distance(<places>, <places>, <places>) otherwise -1); (<number> * 3 - <number>);
        (distance(<place>, <places>) otherwise -1); sum(column(@) for @ in <places>);
        count(@ in <lists> where <meets>); count(@ in <places> where <test>);
        sum(count(@) for @ in <lists> where <meets>); (<number> % <number>);
        count(@ in man where @.rank > n and zone(@) != box); count(box + <place> + box);
        (<number> if <boolean> else <number>);
        sum(@@.power otherwise 0 for @ in <places> for @@ in @)
    """,
    "boolean": """
        (n > 1); (marked == none); (me == seat(1));
        any(<test> for @ in <places>); all(<test> for @ in <places>); empty(<places>);
        any(<meets> for @ in <lists>); all(<meets> for @ in <lists>); (<place> in <places>);
        any(all(mine(@@) for @@ in @) for @ in lines(cell, 3)); (marked in <places>);
        all(breathes(@) for @ in regions(<places>)); connected(<places>, <places>, <places>);
        any(count(@@ in @ where @@ in rim) > 1 for @ in regions(<places>));
        (<boolean> and <boolean>); (<boolean> or not <boolean>); (<number> < <number>)
    """,
    "test": """
        empty(~); mine(~); (row(~) > 2);
        tall(~, 2); tall(~, n); (not <test>); (<test> and <test>); (<test> or <test>);
        (~ in <places>); (~ != marked); (~ == <place>); (~ not in trail); <boolean>;
        (top(~).rank == 1); (not empty(~) and top(~).power == 9); (count(~) == 1);
        any(mine(@) for @ in neighbours(~)); empty(neighbours(~) - <places>);
        (column(~) == column(<place>)); (6 / (row(~) - 2) > 1); any(@.side == me.plays for @ in ~)
    """,
    "meets": """
        any(empty(@) for @ in ~); (count(~) > 2); breathes(~);
        any(<test> for @ in ~); all(<test> for @ in ~); (not breathes(~)); (cell[c3] in ~);
        (count(@ in ~ where <test>) > 1); (first(@ in ~ where <test>) != none); empty(~ - <places>)
    """,
    "places": """
        own; vacant; rim;
        cell; held(left(me)); trail; neighbours(<place>); corners(cell); sides(cell)[1];
        (@ in <places> where <test>); (@ in cell where <test>); (<places> - <places>);
        (<places> if <boolean> else <places>); list(<place>); (<places> + <places>);
        (@@ for @ in <lists> where <meets> for @@ in @); (first(<lists>) otherwise list());
        sort(@ in <places> by column(@));
        (zone(@) for @ in man where @.side == dark and @ not in box)
    """,
    "lists": """
        regions(own); regions(rim); sides(cell);
        regions(<places>); regions(<places>); rays(<place>); lines(cell, 3); regions(cell - own)
    """,
    "place": """
        cell[c3]; top(cell); (marked otherwise first(cell));
        (first(<places>) otherwise first(cell)); (top(<places>) otherwise first(cell));
        (first(@ in rays(<place>)[2] where <test>) otherwise first(cell));
        (max(@ in <places> by count(@) then row(@)) otherwise first(cell)); cell[n + 1, 3]
    """,
}


def generated_board(seed):
    """A ruleset, and a generator of expressions for it."""
    generator, rules = Generator(seed, FORMS), yaml.safe_load(FIXED)
    cell = rules["zones"]["cell"]
    cell["board"] = yaml.safe_load(BOARDS[seed % len(BOARDS)])
    if seed % 4:
        cell["capacity"] = 1
    if seed % 5 < 3:
        del rules["cards"]["man"]["faces"], rules["actions"]["crown"]
        rules["cards"]["man"]["computed"] = {"power": "rank * 3"}
        rules["play"]["do"][1]["choose"].remove("crown")
    rules["actions"]["put"]["require"]["ahead"] = {"after": generator.of("boolean", 1)}
    some = {"if": generator.of("boolean", 1), "that": generator.of("test", 2, "z")}
    rules["actions"]["mark"]["require"] = {"some": some, "few": "column(z) == 3"}
    return yaml.safe_dump(rules, sort_keys=False, width=10**6), generator

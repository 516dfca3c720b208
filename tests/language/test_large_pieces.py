"""One card lies on several places of a board."""

import pytest

from fast.lockstep import FAULT, Lockstep
from playing import completed, game_from
from tablerules import RulesetError
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.model.boards import Board, BoardCell, Shape
from tablerules.model.footprints import placements, read_picture
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved

GAME = """
cards:
  piece:
    fields: {name: text, shape: text}
    list: [{name: corner, shape: xx/x.}, {name: domino, shape: ab}]
    label: $name
zones:
  box: {holds: piece, seen_by: everyone}
  field: {holds: piece, seen_by: everyone, capacity: 1, board: {shape: squares, rows: 3}}
  yard: {holds: piece, seen_by: everyone, board: {shape: squares, rows: 2}}
setup: move piece to box
play: {repeat: 4, do: {choose: [lay, lift, trade], who: seat(1)}}
actions:
  lay:
    with: {one: box, site: "placements(field, one.shape)"}
    require: {free: all(empty(s) for s in site)}
    do: move one to site
  lift: {with: {one: c for s in field for c in s}, do: move one to box}
  trade: {require: {both: empty(box)}, do: "swap piece[1] with piece[2]"}
scoring:
  covered: count(s in field where not empty(s))
"""
CORNER = ["lay corner at box 1", "site field a1-b1-a2"]
DOMINO = ["lay domino at box 1", "site field c3-c2"]


def after(*moves):
    state = game_from(GAME).start(seed=0)
    for move in moves:
        state.apply(0, move)
    return state


def lying(state):
    zones = (zone for zone in state.view(1).zones if zone.name == "field")
    return {zone.key: card.label for zone in zones for card in zone.cards}


def test_each_place_holds_the_piece_and_views_say_where_else_it_lies():
    state = after(*CORNER, *DOMINO)
    assert lying(state) == dict.fromkeys(["a1", "b1", "a2"], "corner") | dict.fromkeys(
        ["c2", "c3"], "domino"
    )
    assert state.scores[0] == 5
    [card] = next(zone.cards for zone in state.view(1).zones if zone.place == "field c2")
    assert card.places == ["field c3", "field c2"]
    assert state.events(1)[-1].text == "From the box, domino goes to field c3-c2."
    assert state.moves(0) == [
        "lift corner at field a1-b1-a2",
        "lift domino at field c3-c2",
        "trade",
    ]


def test_moving_it_away_frees_all_places_and_a_swap_exchanges_all():
    assert lying(after(*CORNER, "lift corner at field a1-b1-a2")) == {}
    swapped = lying(after(*CORNER, *DOMINO, "trade"))
    assert [key for key in swapped if swapped[key] == "corner"] == ["c2", "c3"]
    assert len(swapped) == 5


def test_the_engines_agree():
    assert FAULT not in map(Lockstep(game_from(GAME)).play, range(20))


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ("list(field[b1], field[a1])", "room for 1 card"),
        ("list(field[c1], field[c1])", "one place twice"),
        ("list(field[c1], yard[a1])", "on one board"),
        ("list(box, field[c1])", "on one board"),
        ("(s in field where false)", "is empty"),
    ],
)
def test_places_that_cannot_take_it_stop_the_game(places, message):
    steps = f'["move piece[1] to field[a1]", "move piece[2] to {places}"]'
    with pytest.raises(RulesetError, match=message):
        game_from(GAME.replace("move piece to box", steps)).start(seed=0)


def test_a_position_lays_it():
    game = game_from(GAME)
    field = {"a1": {"card": "domino", "also_on": ["a2"]}}
    state = game.start(position={"zones": {"field": field, "box": ["corner"]}})
    assert lying(state) == {"a1": "domino", "a2": "domino"}
    assert lying(state.sample(0, 1)) == lying(state)
    with pytest.raises(RulesetError, match="room for 1 card"):
        game.start(position={"zones": {"field": {"a2": "corner"} | field}})


def test_a_screen_shows_it_on_each_place_and_has_it_picked_place_by_place():
    start = new_start(read_resolved(completed(GAME), "game.yaml"), 2, seed=0)
    match = Match(Recording(start), ["human", "human"])
    match.play(0, CORNER[0])
    prompt, chosen = match.prompt(0), []
    for key in ("a2", "a1", "b1"):
        picks = prompt.next_picks(chosen)
        chosen += next(one.spots for one in picks if one.cell == key)
    assert [one.move for one in prompt.next_picks(chosen)] == CORNER[1:]
    match.play(0, CORNER[1])
    spots = [
        spot.place for spot, one in match.scene(1).pieces().items() if one.look.label == "corner"
    ]
    assert spots == ["field a1", "field b1", "field a2"]


@pytest.mark.parametrize(
    ("shape", "picture", "mirrored", "ways"),
    [
        (Shape.SQUARES, "xx/xx", False, 1),
        (Shape.SQUARES, ".xx/xx./.x.", False, 4),
        (Shape.SQUARES, ".xx/xx./.x.", True, 8),
        (Shape.HEXAGONS, "xx/x.", False, 2),
        (Shape.HEXAGONS, "xxx", False, 3),
        (Shape.HEXAGONS, "xxx/x..", True, 12),
    ],
)
def test_a_shape_has_its_known_number_of_turnings(shape, picture, mirrored, ways):
    lean = shape is Shape.HEXAGONS
    cells = [BoardCell(r, c, 2 * c + lean * r) for r in range(1, 7) for c in range(1, 7)]
    board = Board(shape, tuple(cells))

    def outline(places):
        points = sorted(map(board.point, places))
        return tuple((x - points[0][0], y - points[0][1]) for x, y in points)

    assert len({*map(outline, placements(board, read_picture(picture, shape), mirrored))}) == ways

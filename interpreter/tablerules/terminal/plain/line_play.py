"""Plays a match line by line."""

import time
from contextlib import suppress

from tablerules.diagnostics.wording import capital
from tablerules.match.session.match import Match
from tablerules.match.session.race_clock import RaceClock
from tablerules.match.session.seats import SeatNames
from tablerules.terminal.plain.console import in_terminal, say, say_all
from tablerules.terminal.plain.dialogue import Dialogue
from tablerules.terminal.plain.keyboard import Stopwatch, discard_typed, single_keys
from tablerules.terminal.plain.narrator import Narrator

_GET_READY_SECONDS = 1.2


def play(match: Match) -> None:
    """Play until the game is over or the person leaves."""
    say(*filter(None, [match.game.name, match.game.text, *match.notes]))
    if match.people:
        say('Type a move\'s number or its text. "help" lists what else you can type.')
    say("")
    with suppress(EOFError, KeyboardInterrupt):
        _play_on(match, Narrator(match))
    if not match.state.over:
        say("")


def _play_on(match: Match, narrator: Narrator) -> None:
    dialogue = Dialogue(match, narrator)
    save_problem, raced, causes = None, False, 0
    while not match.state.over:
        say_all(news := match.fallbacks.lines()[causes:])
        causes += len(news)
        if match.save_problem != save_problem:
            save_problem = match.save_problem
            say(f"{save_problem} Play goes on." if save_problem else "The game is saved again.")
        people, race = match.people_to_move, match.state.race
        if not people:
            narrator.turn_to("spectator")
            say_all(narrator.news())
            match.play_bot(match.state.to_move[0])
        elif race and in_terminal():
            narrator.turn_to("spectator")
            race_with_keys(match, narrator)
            raced = True
        else:
            narrator.turn_to(people[0])
            say_all(narrator.news())
            if raced:
                discard_typed()  # A reaction may have come too late.
            raced = False
            dialogue.decide(people[0])
    narrator.turn_to("spectator")
    say_all([*narrator.news(), *narrator.table(whole=True)])


def race_with_keys(match: Match, narrator: Narrator) -> None:
    """Run a race. It looks the same every time, and its clock starts as it is drawn."""
    race, steps = RaceClock(narrator.device), match.recording.steps
    keys = _key_lines(race)
    screen = [*narrator.news(), *narrator.table(whole=True), _question(race, match.names), *keys]
    with single_keys():
        if not steps or steps[-1].seat not in match.people:
            say("Get ready...")
            time.sleep(_GET_READY_SECONDS)
        say_all(screen)
        watch = Stopwatch()
        while race.running:
            before = race.answering
            for key in watch.keys(race.deadline):
                race.press(key, watch.ms)
            race.tick(watch.ms)
            if race.answering is not None and race.answering != before:
                say(
                    capital(f"{match.names.name(race.answering)} answers."),
                    *(() if keys else _key_lines(race)),
                )
    for seat, reaction in race.reactions.items():
        match.play(seat, *reaction)


def _question(race: RaceClock, names: SeatNames) -> str:
    if not race.buzzers:
        return "React with one key, or press the space bar to let it pass."
    named = ", ".join(f"[{key}] {names.name(seat)}" for key, seat in race.buzzers.items())
    return f"Buzz, then answer with one key: {named}. The space bar lets it pass."


def _key_lines(race: RaceClock) -> list[str]:
    return [
        f"  {action}: " + "  ".join(f"[{key}] {choice.words}".strip() for key, choice in pairs)
        for action, pairs in race.key_rows()
    ]

"""Plays a match line by line."""

from contextlib import suppress

from tablerules.match.session.match import Match
from tablerules.terminal.plain.console import in_terminal, say, say_all
from tablerules.terminal.plain.dialogue import Dialogue
from tablerules.terminal.plain.keyboard import discard_typed
from tablerules.terminal.plain.narrator import Narrator
from tablerules.terminal.plain.reactions import race_with_keys


def play(match: Match) -> None:
    """Returns when the game is over, or the person leaves."""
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
                discard_typed()  # a reaction that came too late
            raced = False
            dialogue.decide(people[0])
    narrator.turn_to("spectator")
    say_all([*narrator.news(), *narrator.table(whole=True)])

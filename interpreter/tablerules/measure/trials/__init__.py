"""Plays the games of a playtest: arms of bots, some of them disturbed at random."""

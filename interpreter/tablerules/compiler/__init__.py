"""From a checked ruleset to a game: passes on the IR, and then a back end."""

"""What `validate` finds by comparing the rules with the cards, and by playing trial games."""

from tablerules.diagnostics.diagnostic import Problem

NEVER_MATCHES = Problem(
    "never-matches", "Name a value that some card has, or add such a card.", "warning"
)
NEVER_ENDS = Problem(
    "never-ends", "Give the loop a condition that comes true, or a limit on its rounds.", "warning"
)
NEVER_LEGAL = Problem(
    "never-legal", "Mend its conditions. If it is only rare, add an example of it.", "warning"
)
GIVES_AWAY = Problem(
    "gives-away", "Allow the move, and look at the hidden card in the action's steps.", "warning"
)
TELLS_SECRET = Problem(
    "tells-secret", "If it is meant, put `openly` before it. Otherwise use `tell`.", "warning"
)
CANNOT_BE_LOST = Problem(
    "cannot-be-lost", "Say under `endings` when the game is won or lost.", "warning"
)

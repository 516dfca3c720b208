"""What the server takes. docs/browser.md states those that people can run into."""

MESSAGE_BYTES = 4_096
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60  # from one connection
UNREAD_MESSAGES = 200  # to one connection
HELLO_SECONDS = 5  # for a new connection to show its link
CONNECTIONS = 1_000
CONNECTIONS_PER_ADDRESS = 64  # loopback is not counted, as a proxy's guests all come from there
TABS_PER_SEAT = 8
WATCHERS = 40  # at one table
TABLES = 200  # whose games are not over
NOTE_LETTERS, NOTES = 500, 200  # in one game
BOTS_AT_WORK = 12  # processes
VOTE_SECONDS = 60
SLOWEST_PACE = 4  # times the usual pauses

QUICKEST_MS = 100  # what comes sooner was not a reaction to the card
JITTER_MS = 1_500  # by which a reaction may take longer to arrive than word of the card's drawing
RACE_GRACE_MS = 5_000  # past the ruleset's limit, after which a silent seat has let it pass

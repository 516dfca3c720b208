"""Sets the server's limits. docs/browser.md states those that people can run into."""

MESSAGE_BYTES = 4_096
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60  # These count for each connection.
UNREAD_MESSAGES = 200  # So many may wait to be sent to one connection.
HELLO_SECONDS = 5  # A new connection must show its key within this time.
CONNECTIONS = 1_000
CONNECTIONS_PER_ADDRESS = 64  # Loopback is not counted, as a proxy's guests all come from there.
TABS_PER_SEAT = 8
WATCHERS = 40  # So many may watch one table.
TABLES = 200  # Only tables whose games are not over count.
NOTE_LETTERS, NOTES = 500, 200  # Notes are counted for each game.
BOTS_AT_WORK = 12  # Each is a process.
SLEEP_SECONDS = 120  # A table leaves memory after so long without anyone.
VOTE_SECONDS = 60
SLOWEST_PACE = 4  # Pauses may last so many times as long as usual.

QUICKEST_MS = 100  # What comes sooner was not a reaction to the card.
JITTER_MS = 1_500  # A reaction may travel so much longer than word that its card was drawn.
RACE_GRACE_MS = 5_000  # A seat that is silent so long past the limit has let it pass.

"""The policy's input: sparse features of what a seat knows of a position, and of each move.

`history` adds what has gone by, and `previews` what a move would do.
A feature is a key with a weight. Seats are counted from the one that is to move, so that one policy
serves them all. Only `encode_secrets`, for the critic, may read what the seat does not know.
"""

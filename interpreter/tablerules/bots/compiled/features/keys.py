"""Arbitrary numbers that keep the keys of different features apart."""

NO_VALUE, HIDDEN, COUNT, TOP_CARD, HOST, NEXT_TO = range(-6, 0)
SEAT, TURN, OFFERED, BEGUN, PICKED, ACT, SIZE, TOP, MARGIN, SCORE, SECRET = range(1, 12)
PLACE, HEIGHT, DEPTH, GROUP, ORDER, RANK = range(-16, -10)
GROUPS, RANKS, CHANCE = range(-24, -21)
LEAD, STEP, SET, LEVEL, MOVED, GAIN, UNFOLLOWED, LAID, ASKED, TURNED_UP = range(109, 119)

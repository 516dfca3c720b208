"""`tablerules serve`: tables in the browser. The pages draw what `match` gives, and no more."""


class Refusal(Exception):
    """What was asked for is not done. The message is for whoever asked."""

"""Serves tables to browsers. The pages draw what `match` gives, and no more."""

from tablerules.system import UserFacingError


class Refusal(UserFacingError):
    """What was asked for is not done. The message is for whoever asked."""

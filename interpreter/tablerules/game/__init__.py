"""The public `Game` and `State`, which put the referee and what each seat knows together."""

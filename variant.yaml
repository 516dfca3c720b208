extends: /tmp/wt/choices/tests/language/bolts.yaml
strategies: remove
setup: move (c in card where c.aimed) to deck
actions: {cast: {with: {replace target: list(left(me))}, do: last = target}}
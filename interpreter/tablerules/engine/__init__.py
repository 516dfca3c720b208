"""The referee, which runs a compiled ruleset: the table, decisions, chance, the log and views."""

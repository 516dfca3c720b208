"""What is fixed before play: options, tables, cards, zones and variables."""

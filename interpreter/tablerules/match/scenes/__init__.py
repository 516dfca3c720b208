"""The table as one viewer sees it, laid out for a front end to draw."""

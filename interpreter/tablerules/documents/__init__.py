"""One model of a document, such as a report or a rulebook, with a writer for each medium."""

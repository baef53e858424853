"""`Tree.change`: an edit of one word, with all that must follow it."""

"""`treesay serve`: models kept in memory behind HTTP, and a playground. Needs the `serve` extra."""

"""Trees in and out: CoNLL-U, the task's layout, PENMAN, and other libraries' objects."""

"""Grammar: what agrees with what, and how a clause is read and said, in each family."""

"""Finding likely annotation errors: the places where a model confidently expects otherwise."""

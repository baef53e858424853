"""spaCy's English annotation, and its conversion to Universal Dependencies."""

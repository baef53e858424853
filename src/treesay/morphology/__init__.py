"""Words apart from sentences: tags, paradigms and the guesser."""

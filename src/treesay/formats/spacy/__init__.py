"""The annotation of spaCy's English and German pipelines, and its conversion to UD."""

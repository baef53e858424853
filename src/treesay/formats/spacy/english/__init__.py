"""spaCy's English pipelines, whose labels are ClearNLP's."""

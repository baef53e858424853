"""spaCy's German pipelines, whose labels are those of the TIGER treebank."""

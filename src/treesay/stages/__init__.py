"""The stages of the pipeline, each a function from a batch and its hypotheses to hypotheses."""

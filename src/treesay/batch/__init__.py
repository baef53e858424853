"""What travels through the pipeline: a batch of trees, and the hypotheses for them."""

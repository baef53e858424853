"""Training the completion stage."""

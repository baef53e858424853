"""What each language does otherwise than its family."""

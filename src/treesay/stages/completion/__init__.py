"""Completion: from a deep tree to a shallow one, with function words and punctuation."""

"""Learning from raw text: a parser makes silver trees of it."""

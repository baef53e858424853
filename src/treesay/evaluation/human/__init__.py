"""Direct Assessment (Graham et al., 2016): batches for people to rate, and their ranking."""

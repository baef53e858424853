"""The grammar engine: word order from counted patterns (Recski et al., 2020)."""

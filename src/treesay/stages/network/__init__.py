"""Running the networks that ordering, completion and reinflection have in common."""

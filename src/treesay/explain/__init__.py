"""Why a tree came out as it did."""

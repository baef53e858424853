"""Why a tree came out as it did: each head's order, its runner-up, and the evidence for both."""

from treesay.explanation.reasons import explain
from treesay.explanation.records import Choice, Evidence, Explanation, Hint

__all__ = ["Choice", "Evidence", "Explanation", "Hint", "explain"]

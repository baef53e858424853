"""How often free decoding drops or invents a word."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from treesay.errors import TreeWarning, counted
from treesay.stages.style import DROPPED, INVENTED


@dataclass(frozen=True)
class FreeOutcome:
    """A free sentence's warnings, with its tree's `words` and the counts of its notes by kind."""

    warnings: tuple[TreeWarning, ...]
    fidelity: Counter[str]

    def __iter__(self) -> Iterator[TreeWarning]:
        return iter(self.warnings)


def fidelity_report(counts: Counter[str]) -> str:
    words = counts["words"]
    dropped, invented = (
        f"{counts[kind]:,} ({counts[kind] / max(words, 1):.1%})" for kind in (DROPPED, INVENTED)
    )
    return f"for {counted(words, 'word')}, free decoding dropped {dropped} and invented {invented}"

"""How training tells its caller where it stands."""

from collections.abc import Callable

# Called with the stage's name, the fraction of it that is done, and a remark such as a dev score.
Progress = Callable[[str, float, str], None]


def silent(stage: str, done: float, remark: str) -> None:
    """Report nothing."""

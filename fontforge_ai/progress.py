"""How a long job tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, float], None]  # the step's name, and the share of it that is done
Advance = Callable[[float], None]  # the same for one step


def silent(step: str, share: float) -> None:
    pass

"""The tracers, by name."""

from collections.abc import Callable

import numpy as np

from . import potrace, trace
from .outline import Outline

Tracer = Callable[[np.ndarray, float], list[Outline]]


def tracer(name: str) -> Tracer:
    """Raises InputError if it is not installed."""
    if name == "potrace":
        potrace.library()
        return potrace.trace
    return trace.trace

"""What a user may ask of a hand. Imports nothing heavy, so that `--help` can show it."""

from dataclasses import dataclass

from ..errors import InputError

RANGES = {
    "neatness": (0.0, 1.0),
    "weight": (0.5, 2.0),
    "spacing": (0.25, 2.0),
    "variants": (1, 8),
    "seed": (0, 2**32 - 1),
}
TRACERS = ("spline", "potrace")
BOLD_WEIGHT = 1.5


@dataclass(frozen=True)
class Options:
    neatness: float = 0.0  # from the writer's own irregularity to the same hand tidied
    weight: float = 1.0  # times the pen's width
    spacing: float = 1.0  # times the usual gap between hanzi
    variants: int = 1  # forms of each common character
    tracer: str = TRACERS[0]
    seed: int = 0
    bold: bool = False

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"The {name} must be from {low} to {high}, not {getattr(self, name)}.")
        if self.tracer not in TRACERS:
            raise InputError(f"The tracer must be {' or '.join(TRACERS)}, not {self.tracer}.")

    @property
    def heaviness(self) -> float:
        return self.weight * (BOLD_WEIGHT if self.bold else 1)

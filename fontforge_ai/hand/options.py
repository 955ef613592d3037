"""What a user may ask of a hand. Imports nothing heavy, so that `--help` can show it."""

from dataclasses import dataclass

from ..errors import InputError

NEATNESS_RANGE = (0.0, 1.0)
WEIGHT_RANGE = (0.5, 2.0)


@dataclass(frozen=True)
class Options:
    neatness: float = 0.0  # from the writer's own irregularity to the same hand tidied
    weight: float = 1.0  # times the pen's width
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (low, high) in {"neatness": NEATNESS_RANGE, "weight": WEIGHT_RANGE, "seed": (0, 2**32 - 1)}.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"The {name} must be from {low} to {high}, not {getattr(self, name)}.")

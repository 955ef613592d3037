"""What a user may ask of training. Imports nothing heavy, so that `--help` can show it."""

from dataclasses import dataclass

from ..errors import InputError

GENERATORS = ("stroke", "pixel")
CODES = ("knowledge", "one-hot", "binary", "none")
OBJECTIVES = ("intercross", "plain")
SHIPPED = "shipped"  # stands for the model in the package
MINUTES = 60


@dataclass(frozen=True)
class Course:
    generator: str
    code: str
    objective: str
    minutes: float
    steps: int | None  # for each network, in place of the clock
    new_recogniser: bool
    seed: int

    def __post_init__(self) -> None:
        for name, known in {"generator": GENERATORS, "code": CODES, "objective": OBJECTIVES}.items():
            if getattr(self, name) not in known:
                raise InputError(f"The {name} must be one of {', '.join(known)}, not {getattr(self, name)}.")
        if not 0 < self.minutes < float("inf"):
            raise InputError(f"Training cannot take {self.minutes} minutes.")
        if self.steps is not None and self.steps < 1:
            raise InputError(f"Training cannot take {self.steps} steps.")
        if (self.generator, self.code) == ("pixel", "none"):
            raise InputError("The pixel generator knows a character only by its code, so it cannot do without one.")

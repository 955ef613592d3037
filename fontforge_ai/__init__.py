"""Turn a photo of a few handwritten Chinese characters into a complete font in that hand."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .evaluation.job import evaluate
    from .make import make_font
    from .previewing import preview
    from .sheet.printing import template
    from .training.jobs import rasterize, train
    from .validation import validate

__all__ = ["InputError", "evaluate", "make_font", "preview", "rasterize", "template", "train", "validate"]

_HOMES = {
    "evaluate": ".evaluation.job",
    "make_font": ".make",
    "preview": ".previewing",
    "rasterize": ".training.jobs",
    "template": ".sheet.printing",
    "train": ".training.jobs",
    "validate": ".validation",
}


def __getattr__(name: str) -> Any:
    """Import a job when it is first used, so that `--help` and `validate` do not wait for torch."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)

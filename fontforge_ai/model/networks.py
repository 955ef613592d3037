"""C, S and G together, for either generator."""

from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from torch import nn

from ..characters.code import Coding
from ..errors import InputError
from .ink import Ink, InkStyle
from .layout import Layout
from .pixel import PixelGenerator, PixelStyle
from .recogniser import Recogniser


@dataclass(frozen=True)
class Dimensions:
    recogniser_width: int = 32
    embedding: int = 192
    layout_width: int = 128
    layout_depth: int = 2
    layout_style: int = 32
    ink_width: int = 16
    ink_style: int = 16
    pixel_width: int = 16
    pixel_style: int = 32


class Model(nn.Module):
    generator: ClassVar[str]

    def __init__(self, dimensions: Dimensions, coding: Coding) -> None:
        super().__init__()
        self.dimensions, self.coding = dimensions, coding
        self.characters = ""  # those that S and G were trained on
        self.families: list[str] = []  # and the font families, by every name that they go by
        self.provenance: dict[str, Any] = {}
        self.recogniser = Recogniser(dimensions.recogniser_width, dimensions.embedding)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


class StrokeModel(Model):
    """The style s is the layout's part and the ink's part, side by side."""

    generator = "stroke"

    def __init__(self, dimensions: Dimensions, coding: Coding) -> None:
        super().__init__(dimensions, coding)
        self.layout = Layout(dimensions.layout_width, dimensions.layout_style, dimensions.layout_depth, coding)
        self.ink_style = InkStyle(dimensions.ink_width, dimensions.ink_style, coding)
        self.ink = Ink(dimensions.ink_width, dimensions.ink_style)


class PixelModel(Model):
    generator = "pixel"

    def __init__(self, dimensions: Dimensions, coding: Coding) -> None:
        super().__init__(dimensions, coding)
        self.pixel_style = PixelStyle(dimensions.pixel_width, dimensions.pixel_style, coding)
        self.pixel = PixelGenerator(dimensions.pixel_width, dimensions.pixel_style, coding)


MODELS: dict[str, type[Model]] = {kind.generator: kind for kind in (StrokeModel, PixelModel)}


def choose_device(name: str | None) -> torch.device:
    """The named device; by default CUDA where there is one."""
    try:
        probe = torch.ones(1, device=name or ("cuda" if torch.cuda.is_available() else "cpu"))
        probe.item()
        return probe.device
    except (RuntimeError, AssertionError, ImportError):  # a CPU build of torch asserts that it has no CUDA
        raise InputError(f"The device {name} is not available here. Try --device cpu.") from None

"""The model as a whole, and its file: safetensors, which cannot run code, with JSON that describes it."""

import json
from dataclasses import asdict, dataclass
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import nn

from ..errors import InputError
from ..files import write_bytes
from .ink import Ink, InkStyle
from .layout import Layout
from .recogniser import Recogniser

FORMAT = 1
DESCRIPTION_KEY = "fontforge-ai"


@dataclass(frozen=True)
class Dimensions:
    recogniser_width: int = 32
    embedding: int = 192
    layout_width: int = 128
    layout_depth: int = 2
    layout_style: int = 32
    ink_width: int = 16
    ink_style: int = 16


class Model(nn.Module):
    """C, S and G. The style s is the layout's part and the ink's part, side by side."""

    def __init__(self, dimensions: Dimensions) -> None:
        super().__init__()
        self.dimensions = dimensions
        self.provenance: dict[str, Any] = {}
        self.recogniser = Recogniser(dimensions.recogniser_width, dimensions.embedding)
        self.layout = Layout(dimensions.layout_width, dimensions.layout_style, dimensions.layout_depth)
        self.ink_style = InkStyle(dimensions.ink_width, dimensions.ink_style)
        self.ink = Ink(dimensions.ink_width, dimensions.ink_style)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


def choose_device(name: str | None) -> torch.device:
    """The named device; by default CUDA where there is one."""
    try:
        probe = torch.ones(1, device=name or ("cuda" if torch.cuda.is_available() else "cpu"))
        probe.item()
        return probe.device
    except (RuntimeError, AssertionError, ImportError):  # a CPU build of torch asserts that it has no CUDA
        raise InputError(f"The device {name} is not available here. Try --device cpu.") from None


def save_model(model: Model, path: Path) -> None:
    description = {"format": FORMAT, "dimensions": asdict(model.dimensions), "provenance": model.provenance}
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in model.state_dict().items()
    }
    write_bytes(path, safetensors.torch.save(tensors, {DESCRIPTION_KEY: json.dumps(description)}))


def load_model(path: Path | None = None) -> Model:
    """The model in `path`, by default the one in the package, ready for inference."""
    if path is None:
        with as_file(files("fontforge_ai") / "data" / "model.safetensors") as shipped:
            return load_model(shipped)
    if not path.is_file():
        raise InputError(f"The model {path} is not a file.")
    try:
        with safe_open(path, "pt") as file:
            description = json.loads(file.metadata()[DESCRIPTION_KEY])
        if description["format"] > FORMAT:
            raise InputError(f"The model {path} was made by a newer fontforge-ai. Upgrade to use it.")
        model = Model(Dimensions(**description["dimensions"]))
        model.load_state_dict(safetensors.torch.load_file(path))
        model.provenance = description["provenance"]
    except (SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError):
        raise InputError(f"{path} is damaged, or is not a model from fontforge-ai train.") from None
    return model.eval().requires_grad_(False)

"""The model's file: safetensors, which cannot run code, with JSON that describes it."""

import json
from dataclasses import asdict
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError, safe_open

from ..characters.charsets import load_charset
from ..characters.code import Coding
from ..characters.names import TRAINING_CHARSETS
from ..errors import InputError
from ..files import write_bytes
from .networks import MODELS, Dimensions, Model

FORMAT = 2
DESCRIPTION_KEY = "fontforge-ai"


def save_model(model: Model, path: Path) -> None:
    description = {
        "format": FORMAT,
        "generator": model.generator,
        "dimensions": asdict(model.dimensions),
        "coding": asdict(model.coding),
        "characters": model.characters,
        "families": model.families,
        "provenance": model.provenance,
    }
    # A batch norm's variance can lie beyond the range of half precision.
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() and "running_" not in name else tensor).cpu().contiguous()
        for name, tensor in model.state_dict().items()
    }
    write_bytes(path, safetensors.torch.save(tensors, {DESCRIPTION_KEY: json.dumps(description, ensure_ascii=False)}))


def load_model(path: Path | None = None) -> Model:
    """The model in `path`, by default the one in the package, ready for inference."""
    if path is None:
        with as_file(files("fontforge_ai") / "data" / "model.safetensors") as shipped:
            return load_model(shipped)
    if not path.is_file():
        raise InputError(f"The model {path} is not a file.")
    try:
        with safe_open(path, "pt") as file:
            described = json.loads(file.metadata()[DESCRIPTION_KEY])
        if described["format"] > FORMAT:
            raise InputError(f"The model {path} was made by a newer fontforge-ai. Upgrade to use it.")
        if described["format"] == 1:
            described = _from_format_1(described)
        model = MODELS[described["generator"]](Dimensions(**described["dimensions"]), Coding(**described["coding"]))
        model.load_state_dict(safetensors.torch.load_file(path))
        model.characters, model.families = described["characters"], described["families"]
        model.provenance = described["provenance"]
        if not all(parameter.isfinite().all() for parameter in model.parameters()):
            raise ValueError
    except (SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError):
        raise InputError(f"{path} is damaged, or is not a model from fontforge-ai train.") from None
    return model.eval().requires_grad_(False)


def _from_format_1(described: dict[str, Any]) -> dict[str, Any]:
    """It names faces and not families, and does not list its characters: assume the default ones."""
    seen = {"characters": load_charset(TRAINING_CHARSETS), "families": list(described["provenance"].get("faces", ()))}
    return described | seen | {"generator": "stroke", "coding": {}}

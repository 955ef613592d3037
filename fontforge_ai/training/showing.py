"""Pictures of how training is going: its loss curves, and a sheet of held-out faces."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from matplotlib.figure import Figure

from ..files import replacing
from ..glyphs.canvas import inked
from ..glyphs.rows import save_rows
from ..hand.learning import by_inference
from ..model.networks import Model
from .bank import BankFace

SAMPLES, SHOWN, MOST_FACES = 16, 12, 6

Curve = Sequence[tuple[int, float]]


def save_sheet(model: Model, faces: Sequence[BankFace], path: Path) -> None:
    rows = []
    for face in faces[:MOST_FACES]:
        glyphs = torch.arange(len(face.chars))
        count = min(SAMPLES, len(glyphs) // 2)
        generate, shown = by_inference(model, face.specimens(glyphs[:count])), glyphs[count : count + SHOWN]
        rows += [(face.entry.name, face.canvases(shown)), ("generated", inked(generate(face.chars_at(shown))))]
    save_rows(rows, path)


def save_curves(panels: Mapping[str, Mapping[str, Curve]], path: Path, same_scale: bool = False) -> None:
    """A panel for each title, with a line for each label in it."""
    figure = Figure((4 * len(panels), 3.2), layout="constrained")
    plots = figure.subplots(1, len(panels), squeeze=False, sharey=same_scale)[0]
    for plot, (title, curves) in zip(plots, panels.items(), strict=True):
        for label, curve in curves.items():
            plot.plot([step for step, _ in curve], [loss for _, loss in curve], label=label)
        plot.set(title=title, xlabel="step", ylabel="loss")
        plot.grid(alpha=0.3)
        plot.legend()
    with replacing(path) as file:
        figure.savefig(file, format="png")

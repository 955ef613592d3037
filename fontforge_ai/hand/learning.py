"""From specimens to a hand, for either generator: by inference alone, as in the paper, or with adaptation."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor

from ..model.networks import Model, PixelModel, StrokeModel
from ..model.reader import Reader
from .hand import Hand
from .nib import Nib
from .options import Options
from .pen import Pen, ink_styles
from .pixel_hand import learn_pixel_hand, pixel_fields, pixel_styles, tuned_generator
from .script import inferred
from .specimens import Specimens
from .stroke_hand import learn_stroke_hand

Generate = Callable[[str], np.ndarray]  # from characters to their fields, unchecked


def learn_hand(reader: Reader, specimens: Specimens, options: Options) -> Hand:
    if isinstance(model := reader.model, PixelModel):
        return learn_pixel_hand(model, reader, specimens, options)
    assert isinstance(model, StrokeModel)
    return learn_stroke_hand(model, reader, specimens, options)


def by_adaptation(reader: Reader, specimens: Specimens, options: Options) -> Generate:
    if isinstance(model := reader.model, PixelModel):  # its samples need no strokes, and may be letters
        style = pixel_styles(model, specimens).mean(0)
        return partial(pixel_fields, tuned_generator(model, specimens, style, options.seed), style)
    return learn_hand(reader, specimens, options).attempt


def by_inference(model: Model, specimens: Specimens) -> Generate:
    """One pass through S and G. Nothing is tuned, enlarged or added."""
    if isinstance(model, PixelModel):
        return partial(pixel_fields, model.pixel, pixel_styles(model, specimens).mean(0))
    assert isinstance(model, StrokeModel)
    layout, pen, nib = model.layout, Pen(model.ink, ink_styles(model, specimens).mean(0)), Nib.measured(specimens)
    style, manner = inferred(layout, specimens)
    return lambda chars: pen.mark_strokes(layout(layout.read(chars), style, manner).centred(0.92), nib).cpu().numpy()


def style_vectors(model: Model, specimens: Specimens) -> Tensor:
    """The mean of q(s | x, c) for each specimen on its own, (specimens, size)."""
    if isinstance(model, PixelModel):
        return pixel_styles(model, specimens).cpu()
    assert isinstance(model, StrokeModel)
    points = specimens.fit.strokes.points.to(model.device)
    errors = specimens.fit.stroke_errors_of(torch.arange(len(specimens.chars))).to(model.device)
    layout_part = model.layout.infer_singly(model.layout.read(specimens.chars), points, errors).mean
    return torch.cat([layout_part, ink_styles(model, specimens)], 1).cpu()

"""Measure the check on generated glyphs: what it passes of real writing, and what it catches of planted faults.

python -m pipelines.measure_check FOLDER...

Each FOLDER holds one writer's single characters, as for make-font.
"""

import json
import random
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
import torch

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.skeletons import stroke_counts
from fontforge_ai.hand.checking import wrong
from fontforge_ai.hand.options import Options
from fontforge_ai.hand.screening import screen
from fontforge_ai.hand.stroke_hand import learn_stroke_hand
from fontforge_ai.model.file import load_model
from fontforge_ai.model.networks import StrokeModel
from fontforge_ai.model.reader import Reader
from fontforge_ai.progress import silent
from fontforge_ai.scan.sources import picture_files, read_samples

from .faults import FAULTS, with_fault

GLYPHS = 100  # random characters of GB2312, for each writer


@click.command(help=__doc__)
@click.argument("folders", metavar="FOLDER...", nargs=-1, required=True, type=Path)
def main(folders: list[Path]) -> None:
    shares: dict[str, list[bool]] = defaultdict(list)
    reader, known = Reader(load_model()), load_charset(["gb2312"])
    model = reader.model
    assert isinstance(model, StrokeModel)
    pool = [char for char, count in zip(known, stroke_counts(known), strict=True) if count > 1]
    for seed, folder in enumerate(folders):
        real = screen(read_samples(picture_files([folder]), None, reader, silent)).specimens
        shares["real glyphs passed"] += (~wrong(real.chars, real.fit.strokes, reader)).tolist()
        chars = "".join(random.Random(seed).sample(pool, GLYPHS))
        writing = learn_stroke_hand(model, reader, real, Options()).write(chars)
        shares["generated glyphs drawn again"] += [char in writing.redrawn for char in chars]
        for fault in FAULTS:
            spoiled = with_fault(writing.strokes, fault, torch.Generator().manual_seed(seed))
            shares[f"{fault} strokes caught"] += wrong(chars, spoiled, reader).tolist()
    click.echo(json.dumps({name: round(float(np.mean(found)), 3) for name, found in shares.items()}))


if __name__ == "__main__":
    main()

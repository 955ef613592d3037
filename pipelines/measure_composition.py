"""Compose characters whose published skeletons are withheld, and compare.

python -m pipelines.measure_composition DICTIONARIES
"""

import json
import random
from pathlib import Path

import click
import numpy as np
import torch

from fontforge_ai.glyphs.canvas import inked
from fontforge_ai.hand.checking import wrong
from fontforge_ai.hand.nib import ruled
from fontforge_ai.model.file import load_model
from fontforge_ai.model.reader import Reader
from fontforge_ai.strokes.batch import Strokes

from .compile_characters import ROOT, known_shapes, read_dictionaries, read_list, stock_of, stroke_totals
from .composition import Composer

WITHHELD = 500


@click.command(help=__doc__)
@click.argument("folder", metavar="DICTIONARIES", type=click.Path(exists=True, path_type=Path))
@click.option("--cache", type=Path, default=ROOT / "build", help="Where downloads are kept.")
def main(folder: Path, cache: Path) -> None:
    shapes, reader = known_shapes(cache), Reader(load_model())
    # Uncommon ones, like those that really lack a skeleton.
    withheld = random.Random(0).sample(sorted(set(read_list("gb2312")) - set(read_list("common-3500"))), WITHHELD)
    truths = {char: shapes.pop(char) for char in withheld}
    composer = Composer(stock_of(shapes, read_dictionaries(folder), stroke_totals(cache)))
    made = {char: composer.points(shape) for char in withheld if (shape := composer.compose(char))}
    chars = "".join(char for char in made if len(made[char]) == len(truths[char]))
    true = Strokes.standard(chars)
    composed = true.moved(torch.from_numpy(np.concatenate([made[char] for char in chars])).float())
    read = reader.read(inked(ruled(composed.points, composed.owner, torch.full((len(chars),), 2.0)).numpy()))
    figures = {
        "composed": len(made) / WITHHELD,
        "with the true stroke count": len(chars) / len(made),
        "mean distance in canvas sides": float((composed.points - true.points).norm(dim=2).mean()),
        "pass the check": 1 - float(wrong(chars, composed, reader).float().mean()),
        "read rightly by C": sum(map(str.__eq__, read, chars)) / len(chars),
    }
    click.echo(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()

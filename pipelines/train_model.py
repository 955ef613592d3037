"""Rebuild the shipped model: fetch the faces of `faces.tsv`, fit their strokes, and train.

python -m pipelines.train_model

Fetching needs npm, git and Debian 12's apt-get. Run it again after a kill and it goes on where it was.
"""

from pathlib import Path

import click

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.names import TRAINING_CHARSETS
from fontforge_ai.cli.terminal import progress_bars, show_warnings
from fontforge_ai.files import write_bytes
from fontforge_ai.training.banking import build_bank
from fontforge_ai.training.jobs import train

from .faces import fetch_face, listed_faces

ROOT = Path(__file__).parent.parent
HELD_OUT = ("long-cang", "yomogi", "zhi-mang-xing", "zcool-xiaowei")  # pen, brush, running and display faces


@click.command(help=__doc__)
@click.option("--cache", type=Path, default=ROOT / "build", help="Where downloads, the bank and checkpoints are kept.")
@click.option("--copies", type=Path, help="A folder that already holds some faces, each in a folder named by its id.")
@click.option("--minutes", type=float, default=80, show_default=True, help="Training time, after the bank is built.")
def main(cache: Path, copies: Path | None, minutes: float) -> None:
    show_warnings()
    faces = [fetch_face(row, cache, copies) for row in listed_faces()]
    with progress_bars(log_lines=True) as progress:
        chars = load_charset(TRAINING_CHARSETS)
        build_bank(faces, chars, cache / "bank", progress=progress)
        trained = train(
            [cache / "bank"],
            cache / "model.safetensors",
            minutes=minutes,
            new_recogniser=True,
            hold_out=HELD_OUT,
            progress=progress,
        )
    write_bytes(ROOT / "fontforge_ai" / "data" / "model.safetensors", trained.path.read_bytes())
    click.echo(f"Held-out faces: {trained.sheet}")


if __name__ == "__main__":
    main()

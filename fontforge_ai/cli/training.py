from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..characters.names import TRAINING_CHARSETS
from .options import PATH, charset_option, device_option, seed_option
from .terminal import progress_bars

if TYPE_CHECKING:
    from ..training.bank import BankFace

fonts_argument = click.argument("sources", metavar="FONT_DIR...", nargs=-1, required=True, type=PATH)


@click.command()
@fonts_argument
@click.option("-o", "--output", "bank", metavar="BANK", type=PATH, required=True, help="The folder to write.")
@charset_option(TRAINING_CHARSETS)
def rasterize(bank: Path, **options: Any) -> None:
    """Build a style bank from fonts: the first stage of `train`, alone."""
    from ..training.jobs import rasterize

    with progress_bars(log_lines=True) as progress:
        faces = rasterize(bank=bank, progress=progress, **options)
    _tell_faces(faces)
    click.echo(f"Bank: {click.format_filename(bank)}")


@click.command()
@fonts_argument
@click.option("-o", "--output", metavar="MODEL", type=PATH, required=True, help="The model file to write.")
@click.option(
    "--minutes", type=click.FloatRange(0, min_open=True), default=60, show_default=True, help="For the whole run."
)
@charset_option(TRAINING_CHARSETS)
@click.option("--hold-out", metavar="FAMILY", multiple=True, help="A family to test on.  [default: a tenth of them]")
@seed_option
@device_option
def train(**options: Any) -> None:
    """Train a model on folders of fonts, or on banks from `rasterize`.

    If it is stopped, the same command goes on from the last checkpoint.
    """
    from ..training.jobs import train

    with progress_bars(log_lines=True) as progress:
        trained = train(progress=progress, **options)
    _tell_faces(trained.faces)
    click.echo(f"Model: {click.format_filename(trained.path)}\nSheet: {click.format_filename(trained.sheet)}")
    click.echo("Use it with make-font --model.")


def _tell_faces(faces: "list[BankFace]") -> None:
    for entry in (face.entry for face in faces):
        click.echo(
            f"{entry.name}: {entry.glyphs:,} glyphs; skipped {entry.missing:,} missing and {entry.blank:,} blank"
        )

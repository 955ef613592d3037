from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..characters.names import PIXEL_CHARSETS, TRAINING_CHARSETS
from ..training.options import CODES, GENERATORS, MINUTES, OBJECTIVES, SHIPPED
from .options import PATH, charset_option, device_option, fonts_argument, seed_option
from .terminal import progress_bars

if TYPE_CHECKING:
    from ..training.bank import BankFace


@click.command()
@fonts_argument
@click.option("-o", "--output", "bank", metavar="BANK", type=PATH, required=True, help="The folder to write.")
@charset_option(TRAINING_CHARSETS)
def rasterize(bank: Path, **options: Any) -> None:
    """Build a style bank from fonts, or add them to one: the first stage of `train`, alone."""
    from ..training.jobs import rasterize

    with progress_bars(log_lines=True) as progress:
        faces = rasterize(bank=bank, progress=progress, **options)
    _tell_faces(faces)
    click.echo(f"Bank: {click.format_filename(bank)}")


@click.command()
@fonts_argument
@click.option("-o", "--output", metavar="MODEL", type=PATH, required=True, help="The model file to write.")
@click.option("--from", "start", metavar="MODEL", help=f"A model to go on training: a file, or `{SHIPPED}`.")
@click.option(
    "--minutes", type=click.FloatRange(0, min_open=True), default=MINUTES, show_default=True, help="For the whole run."
)
@click.option("--steps", type=click.IntRange(1), help="Train each network for this many steps, however long it takes.")
@click.option("--generator", type=click.Choice(GENERATORS), help="Ours, or the paper's.  [default: stroke]")
@click.option("--code", type=click.Choice(CODES), help="How a character is coded.  [default: knowledge]")
@click.option(
    "--objective",
    type=click.Choice(OBJECTIVES),
    default=OBJECTIVES[0],
    show_default=True,
    help="Whether a glyph's style comes from other characters, or from itself as in a plain VAE.",
)
@click.option("--new-recogniser", is_flag=True, help="Train the recogniser too. It takes half of the time.")
@charset_option((), f"{' and '.join(TRAINING_CHARSETS)}; for pixel, {PIXEL_CHARSETS[0]}; for a bank, all it holds")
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
    if not trained.written_here:
        return
    _tell_faces(trained.faces)
    for title, path in ("Model", trained.path), ("Sheet", trained.sheet), ("Curves", trained.curves):
        click.echo(f"{title}: {click.format_filename(path)}")
    click.echo("Use it with make-font --model.")


def _tell_faces(faces: "list[BankFace]") -> None:
    for entry in (face.entry for face in faces):
        click.echo(
            f"{entry.name}: {entry.glyphs:,} glyphs; skipped {entry.missing:,} missing and {entry.blank:,} blank"
        )

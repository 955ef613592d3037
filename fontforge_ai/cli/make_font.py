import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..characters.names import FONT_CHARSETS
from ..files import check_writable, read_text
from ..hand.options import NEATNESS_RANGE, WEIGHT_RANGE, Options
from .options import PATH, charset_option, device_option, model_option, seed_option
from .terminal import abridged, progress_bars

if TYPE_CHECKING:
    from ..make import MadeFont

FEW_SAMPLES = 20
INSTALL_STEPS = {
    "win32": "right-click the file and choose Install for all users",
    "darwin": "double-click the file and choose Install",
    "linux": "copy the file to ~/.local/share/fonts and run fc-cache",
}


@click.command("make-font")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", type=PATH, default="handwriting.ttf", show_default=True, help="The font to write.")
@click.option("--text", help="What the pages say. Without it, only what is read with confidence is taken.")
@click.option("--text-file", type=PATH, help="The same, from a UTF-8 file.")
@click.option("--name", help="The font's name in menus.  [default: Handwriting, and a tag of the samples]")
@charset_option(FONT_CHARSETS)
@model_option
@click.option(
    "--neatness",
    type=click.FloatRange(*NEATNESS_RANGE),
    default=Options.neatness,
    show_default=True,
    help="0 is as irregular as you write; 1 is the same hand, tidied.",
)
@click.option(
    "--weight",
    type=click.FloatRange(*WEIGHT_RANGE),
    default=Options.weight,
    show_default=True,
    help="The pen's width, as a multiple of yours.",
)
@seed_option
@device_option
@click.option("--save-samples", metavar="DIR", type=PATH, help="Add the cut-outs to a folder that can be a SOURCE.")
@click.option("--report", type=PATH, help="Write what was found and used, as JSON.")
def make_font(text: str | None, text_file: Path | None, report: Path | None, **options: Any) -> None:
    """Make a font from handwriting.

    A SOURCE is a photo, scan or PDF of any page or of a filled-in `template` sheet, a folder of these, or a folder
    of single characters named 永.png, U+6C38.png or uni6C38.png. The text of page.jpg may lie beside it in page.txt.
    """
    if text is not None and text_file:
        raise click.UsageError("Give --text or --text-file, not both.")
    if report and text_file:
        check_writable(report, [text_file])
    from ..make import make_font

    with progress_bars() as progress:
        made = make_font(text=read_text(text_file) if text_file else text, report=report, progress=progress, **options)
    _tell(made)


def _tell(made: "MadeFont") -> None:
    from ..glyphs.sample import coarse_sources

    dropped = "".join(sample.char for sample in made.samples if not sample.used)
    click.echo(f"Used {len(made.samples) - len(dropped)} of the {len(made.samples)} characters found.")
    if dropped:
        click.echo(f"Left out: {abridged(dropped)}. The proof says why.")
    click.echo(f"{len(made.written)} glyphs are your own ink: {abridged(made.written)}")
    click.echo(f"{len(made.generated):,} more were written in your hand, with Latin letters and punctuation.")
    if made.redrawn:
        click.echo(f"{len(made.redrawn):,} of them risked being misread, and were drawn again more plainly.")
    if made.missing:
        click.echo(f"{len(made.missing):,} cannot be drawn, and are not in the font: {abridged(made.missing)}")
    for source in coarse_sources(made.samples):
        click.echo(f"{click.format_filename(source)} is too coarse to show the pen well. Take a closer picture.")
    if len(made.written) < FEW_SAMPLES:
        click.echo("Thirty or more different characters give a much closer likeness.")
    click.echo(f"\nFont:  {click.format_filename(made.path)}\nProof: {click.format_filename(made.proof)}")
    steps = INSTALL_STEPS.get(sys.platform, INSTALL_STEPS["linux"])
    click.echo(f'To install it, {steps}. It appears in font menus as "{made.name}".')

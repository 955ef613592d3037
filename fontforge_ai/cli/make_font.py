import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..characters.names import FONT_CHARSETS
from ..hand.options import RANGES, TRACERS, Options
from .options import PATH, charset_option, device_option, given_text, model_option, seed_option, text_options
from .terminal import abridged, progress_bars

if TYPE_CHECKING:
    from ..make import MadeFont

FEW_SAMPLES = 20
INSTALL_STEPS = {
    "win32": "right-click the file and choose Install for all users",
    "darwin": "double-click the file and choose Install",
    "linux": "copy the file to ~/.local/share/fonts and run fc-cache",
    ".mobileconfig": "send it to your iPhone or iPad, open it, and go to Settings > Profile Downloaded",
}


@click.command("make-font")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=PATH)
@click.option(
    "-o", "--output", type=PATH, help="A .ttf, .otf, .woff2, .ufo or .mobileconfig.  [default: handwriting.ttf]"
)
@text_options("What the pages say. Without it, only what is read with confidence is taken.")
@click.option("--name", help="The font's name in menus.  [default: Handwriting, and a tag of the samples]")
@click.option("--author", help="Your name, for the font's designer and copyright records.")
@charset_option((), f"{' and '.join(FONT_CHARSETS)}, with big5 for a traditional hand")
@model_option
@click.option(
    "--neatness",
    type=click.FloatRange(*RANGES["neatness"]),
    help="0 is as irregular as you write; 1 is the same hand, tidied.  [default: 0; 1 to complete a typeface]",
)
@click.option(
    "--weight",
    type=click.FloatRange(*RANGES["weight"]),
    help="The pen's width, as a multiple of yours.  [default: 1]",
)
@click.option(
    "--spacing",
    type=click.FloatRange(*RANGES["spacing"]),
    default=Options.spacing,
    show_default=True,
    help="The gap between hanzi, as a multiple of the usual.",
)
@click.option(
    "--variants",
    type=click.IntRange(1, int(RANGES["variants"][1])),
    default=Options.variants,
    show_default=True,
    help="Forms of each common character, used in turn.",
)
@click.option("--bold", is_flag=True, help="Write a Bold too, which the Bold button selects.")
@click.option("--tracer", type=click.Choice(TRACERS), default=Options.tracer, show_default=True)
@seed_option
@device_option
@click.option("--save-samples", metavar="DIR", type=PATH, help="Add the cut-outs to a folder that can be a SOURCE.")
@click.option("--report", type=PATH, help="Write what was found and used, as JSON.")
def make_font(text: str | None, text_file: Path | None, report: Path | None, **options: Any) -> None:
    """Make a font from handwriting.

    A SOURCE is a photo, scan or PDF of any page or of a filled-in `template` sheet, a folder of these, or a folder
    of single characters named 永.png, U+6C38.png or uni6C38.png. The text of page.jpg may lie beside it in page.txt.
    A `studio` folder brings its corrections and settings. A font file as the only SOURCE is completed in its own style.
    """
    text = given_text(text, text_file, report)
    from ..make import make_font

    with progress_bars() as progress:
        made = make_font(text=text, report=report, progress=progress, **options)
    _tell(made)


def _tell(made: "MadeFont") -> None:
    if made.completed:
        _tell_of_completion(made)
    else:
        _tell_of_samples(made)
    if made.redrawn:
        click.echo(f"{len(made.redrawn):,} generated glyphs risked being misread, and were drawn again more plainly.")
    if made.missing:
        click.echo(f"{len(made.missing):,} cannot be drawn, and are not in the font: {abridged(made.missing, 200)}")
    click.echo(f"\nFont:  {', '.join(map(click.format_filename, made.paths))}")
    click.echo(f"Proof: {click.format_filename(made.proof)}")
    if (suffix := made.path.suffix.lower()) not in (".woff2", ".ufo"):
        steps = INSTALL_STEPS.get(suffix) or INSTALL_STEPS.get(sys.platform, INSTALL_STEPS["linux"])
        click.echo(f'To install it, {steps}. It appears in font menus as "{made.name}".')


def _tell_of_completion(made: "MadeFont") -> None:
    from ..font.naming import ADDED_LICENCE

    click.echo(f"Learned from {sum(sample.used for sample in made.samples)} of the font's glyphs, and changed none.")
    click.echo(f"Added {len(made.generated):,} hanzi, and the letters and signs that it lacked.")
    click.echo(f"{ADDED_LICENCE} Check that theirs lets you change the font, and keep its name.")


def _tell_of_samples(made: "MadeFont") -> None:
    from ..glyphs.sample import coarse_sources

    dropped = "".join(sample.char for sample in made.samples if not sample.used)
    click.echo(f"Used {len(made.samples) - len(dropped)} of the {len(made.samples)} characters found.")
    if dropped:
        click.echo(f"Left out: {abridged(dropped)}. The proof says why.")
    for source in coarse_sources(made.samples):
        click.echo(f"{click.format_filename(source)} is too coarse to show the pen well. Take a closer picture.")
    if len(made.written) < FEW_SAMPLES:
        click.echo("Thirty or more different characters give a much closer likeness.")
    click.echo(f"{len(made.written)} glyphs are your own ink: {abridged(made.written)}")
    click.echo(f"{len(made.generated):,} more were written in your hand, with letters, kana and punctuation.")

from pathlib import Path
from typing import Any

import click

from .options import PATH, given_text, text_options
from .terminal import abridged


@click.command()
@click.argument("font", type=PATH)
@click.option("-o", "--output", type=PATH, default="preview.png", show_default=True, help="A .png or .pdf to write.")
@text_options("The text to set.  [default: a short letter]")
@click.option("--size", type=float, default=24, show_default=True, help="In points. A PNG has two pixels to a point.")
@click.option("--vertical", is_flag=True, help="In columns, from the right.")
def preview(text: str | None, text_file: Path | None, output: Path, **options: Any) -> None:
    """Set text in a font, as a picture or a PDF."""
    text = given_text(text, text_file, output)
    from ..previewing import preview

    made = preview(output=output, text=text, **options)
    if made.missing:
        click.echo(f"The font lacks {abridged(made.missing)}", err=True)
    click.echo(f"Preview: {click.format_filename(made.path)}")

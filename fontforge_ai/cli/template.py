from typing import Any

import click

from .options import PATH


@click.command()
@click.option("-o", "--output", type=PATH, default="sheet.pdf", show_default=True, help="The PDF to write.")
@click.option("--count", type=click.IntRange(1), help="How many Chinese characters.  [default: 60, for one page]")
@click.option("--text", help="Characters to ask for first, such as your name.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
def template(**options: Any) -> None:
    """Write a sheet to print and fill in. `make-font` recognises a photo of it."""
    from ..sheet.printing import template

    sheet = template(**options)
    pages = f"{len(sheet.pages)} page{'s' * (len(sheet.pages) > 1)}"
    click.echo(f"Sheet: {click.format_filename(sheet.path)} ({pages}, {sum(map(len, sheet.pages)):,} boxes)")
    click.echo("Print it, fill it in, and give a photo or scan of each page to make-font.")

import contextlib
import sys
from pathlib import Path

import click

from .options import PATH, device_option, model_option


@click.command()
@click.argument("folder", type=PATH, default="my-handwriting")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@model_option
@device_option
def studio(folder: Path, port: int, no_browser: bool, model: Path | None, device: str | None) -> None:
    """Make your font in a browser. The work is kept in FOLDER (my-handwriting), which make-font accepts too."""
    from ..studio.server import serve

    def announce(address: str) -> None:
        click.echo(
            f"The studio is at {address}\nYour work is kept in {click.format_filename(folder)}. Ctrl-C stops it."
        )
        if sys.stdout.isatty() and not no_browser:
            click.launch(address)

    with contextlib.suppress(KeyboardInterrupt):
        serve(folder, port, model, device, announce)

"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..characters.names import NAMES
from ..files import check_writable, read_text

# The jobs check paths themselves, so that a missing file is bad input (status 1) and not bad usage (2).
PATH = click.Path(path_type=Path, readable=False)

fonts_argument = click.argument("sources", metavar="FONT_DIR...", nargs=-1, required=True, type=PATH)
model_option = click.option("--model", type=PATH, help="A model from `train`.  [default: the one in the package]")
device_option = click.option("--device", help="cpu, cuda, cuda:1 and so on.  [default: CUDA if present]")
seed_option = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Seed for what is random.")


def charset_option(default: tuple[str, ...], described: str | None = None) -> Callable[[Any], Any]:
    return click.option(
        "--charset",
        "charsets",
        metavar="NAME|FILE",
        multiple=True,
        default=default,
        show_default=described or True,
        help=f"{', '.join(NAMES)}, or a UTF-8 text file. May be repeated.",
    )


def text_options(described: str) -> Callable[[Any], Any]:
    from_file = click.option("--text-file", type=PATH, help="The same, from a file.")
    return lambda command: click.option("--text", help=described)(from_file(command))


def given_text(text: str | None, file: Path | None, output: Path | None) -> str | None:
    if file is None:
        return text
    if text is not None:
        raise click.UsageError("Give --text or --text-file, not both.")
    if output:
        check_writable(output, [file])
    return read_text(file)

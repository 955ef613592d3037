"""The command line: parse, call, print."""

import io
import sys
from typing import Any

import click

from ..errors import InputError
from .evaluate import evaluate
from .make_font import make_font
from .preview import preview
from .studio import studio
from .template import template
from .terminal import show_warnings
from .training import rasterize, train
from .validate import validate


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it may have no Chinese
            sys.stdout.reconfigure(errors="backslashreplace")
        show_warnings()
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:  # a name too long, a folder that may not be entered
            if not error.filename:
                raise
            raise click.ClickException(f"Cannot use {error.filename}: {error.strerror}.") from None


@click.group(cls=_Commands, commands=[make_font, studio, template, preview, validate, train, rasterize, evaluate])
@click.version_option(package_name="fontforge-ai")
def main() -> None:
    """Turn a photo of a few handwritten Chinese characters into a complete font in that hand."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..characters.names import FONT_CHARSETS
from .options import PATH, charset_option
from .terminal import abridged

if TYPE_CHECKING:
    from ..validation import Validation


@click.command()
@click.argument("font", type=PATH)
@charset_option(FONT_CHARSETS)
@click.option("--read-back", is_flag=True, help="Read every glyph, and picture those that look like another character.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON.")
def validate(font: Path, charsets: tuple[str, ...], read_back: bool, as_json: bool) -> None:
    """Check a font's coverage and structure. The exit status is 1 on a FAIL; a note is only advice."""
    from ..validation import validate

    result = validate(font, charsets, read_back=read_back)
    if as_json:
        click.echo(json.dumps(result.as_json(), indent=1))
    else:
        _tell(result)
    if not result.passed:
        raise click.exceptions.Exit(1)


def _tell(result: "Validation") -> None:
    coverage = result.coverage
    covered = coverage.wanted - len(coverage.missing)
    click.echo(f"{'FAIL' if coverage.missing else 'ok':4}  coverage: {covered:,} of {coverage.wanted:,} characters")
    for fault, chars in ("absent", coverage.unmapped), ("blank", coverage.blank), ("placeholder", coverage.placeholder):
        if chars:
            click.echo(f"      {len(chars):,} {fault}: {abridged(chars)}")
    if coverage.missing:
        click.echo("      make-font adds them, given the font as its source.")
    for check in result.checks:
        mark = "FAIL" if check.required else "note"
        click.echo(f"ok    {check.name}" if check.passed else f"{mark}  {check.name}: {check.problem}")
    if (back := result.read_back) and back.picture:
        doubts = f"{len(back.doubtful):,} of {back.read:,} look like others: {abridged(''.join(back.doubtful))}"
        click.echo(f"note  read-back: {doubts}\n      See {click.format_filename(back.picture)}")
    elif back:
        click.echo(f"ok    read-back: {back.read:,} glyphs")

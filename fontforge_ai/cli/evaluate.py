import json
from typing import Any

import click

from ..evaluation.options import OUTPUT, SHOTS
from .options import PATH, charset_option, device_option, fonts_argument, model_option, seed_option
from .terminal import progress_bars


@click.command()
@fonts_argument
@model_option
@click.option("-o", "--output", metavar="DIR", type=PATH, default=OUTPUT, show_default=True, help="For the results.")
@click.option(
    "--shots", type=click.IntRange(1), multiple=True, default=SHOTS, show_default=True, help="Numbers of samples."
)
@click.option("--fonts", type=PATH, help="The families to test, one a line.  [default: those the model never saw]")
@click.option("--characters", type=PATH, help="A text file of the characters to test.")
@click.option("--samples", type=PATH, help="A text file of the characters to learn from, in order.")
@charset_option((), "the commonest seen and unseen ones")
@click.option("--pairs", is_flag=True, help="Write every real and generated glyph as a PNG, for outside metrics.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
@seed_option
@device_option
def evaluate(as_json: bool, **options: Any) -> None:
    """Measure a model on font families that it never saw.

    Give its training fonts too: the nearest of them is the baseline.
    """
    from ..evaluation.job import evaluate

    with progress_bars(log_lines=True) as progress:
        evaluation = evaluate(progress=progress, **options)
    if as_json:
        click.echo(json.dumps(evaluation.as_json(), indent=1))
    else:
        click.echo(f"{evaluation.as_text()}\nReport and sheets: {click.format_filename(evaluation.folder)}")

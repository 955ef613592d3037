"""What the commands show while they work."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import click

from ..progress import Progress


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


def show_warnings() -> None:
    """Our own messages go to standard error; libraries' remarks on odd fonts and pictures do not."""
    ours = logging.getLogger("fontforge_ai")
    ours.handlers, ours.level = [_Echo()], logging.INFO
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)


@contextmanager
def progress_bars(log_lines: bool = False) -> Iterator[Progress]:
    """Bars on a terminal. Elsewhere nothing, or with `log_lines` a line for each tenth of a step."""
    from rich.console import Console
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
        tasks, logged = {}, set()

        def advance(step: str, share: float) -> None:
            if step not in tasks:
                tasks[step] = bars.add_task(step, total=1)
            bars.update(tasks[step], completed=share)
            tenth = int(10 * share)
            if log_lines and not console.is_terminal and (step, tenth) not in logged:
                logged.add((step, tenth))
                click.echo(f"{step}: {share:.0%}", err=True)

        yield advance


def abridged(chars: str, most: int = 30) -> str:
    return chars if len(chars) <= most else f"{chars[:most]}…"

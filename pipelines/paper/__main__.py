"""Rerun the five experiments of the SA-VAE paper, and our ablation of the content code.

python -m pipelines.paper [--size small|full]

The small size suits two cores, and the full one a GPU. Run it again after a kill and it goes on where it was.
It writes figures.json and the pictures of docs/paper.md.
"""

import json
from pathlib import Path
from typing import Any

import click
import torch

from fontforge_ai.cli.terminal import progress_bars, show_warnings
from fontforge_ai.files import write_bytes
from fontforge_ai.model.file import load_model
from fontforge_ai.model.networks import Model, PixelModel
from fontforge_ai.training.bank import open_bank
from fontforge_ai.training.showing import save_curves

from ..train_model import ROOT
from . import figures
from .measuring import measure_all
from .runs import CODES, SCRIPTS, SIZES, TEST_FAMILIES, Size, fill_bank, model_path, plans, train_all

PICTURED = ("ma-shan-zheng", "long-cang", "wqy-microhei", "arphic-gbsn")


@click.command(help=__doc__)
@click.option("--size", "size_name", type=click.Choice(list(SIZES)), default="small", show_default=True)
@click.option("--cache", type=Path, default=ROOT / "build", help="Where downloads, the bank and the models are kept.")
@click.option("--copies", type=Path, help="A folder that already holds some faces, each in a folder named by its id.")
@click.option("--output", type=Path, default=ROOT / "docs" / "paper", help="Where the results go.")
@click.option("--workers", type=click.IntRange(1), default=torch.get_num_threads, help="Models trained at once.")
def main(size_name: str, cache: Path, copies: Path | None, output: Path, workers: int) -> None:
    show_warnings()
    size, work = SIZES[size_name], cache / "paper" / size_name
    with progress_bars(log_lines=True) as progress:
        fill_bank(size, work, cache, copies, progress)
        train_all(size, work, workers, progress)
        measure_all(size, work, workers, progress)
    models = {name: load_model(model_path(work, name)) for name in plans(size)}
    results = {name: _summary(model, work / name / "report.json") for name, model in models.items()}
    write_bytes(output / "figures.json", json.dumps(results).replace("}}, ", "}},\n").encode())
    _draw(models, size, work, output)


def _summary(model: Model, report: Path) -> dict[str, Any]:
    measured = json.loads(report.read_bytes())
    return {
        "parameters": sum(p.numel() for name, p in model.named_parameters() if not name.startswith("recogniser")),
        "minutes": model.provenance["minutes"],
        "last_losses": {name: stage["curve"][-1][1] for name, stage in model.provenance["stages"].items()},
        "rows": measured["rows"],
        "probes": measured["probes"],
    }


def _draw(models: dict[str, Model], size: Size, work: Path, output: Path) -> None:
    faces = {face.entry.name: face for face in open_bank(work / "bank")}
    tested = [face for face in faces.values() if face.entry.family in TEST_FAMILIES]
    pictured, published = [faces[name] for name in PICTURED], models["intercross"]
    assert isinstance(published, PixelModel)
    figures.few_shot(models, pictured, output / "few-shot.png")
    figures.interpolation(published, pictured[0], pictured[2], output / "interpolation.png")
    trained = [face for face in faces.values() if face not in tested]
    figures.neighbours(published, pictured[::2], trained, output / "neighbours.png")
    figures.scripts({name: models[name] for name in SCRIPTS}, tested, output / "scripts.png")
    curves = {name: next(iter(model.provenance["stages"].values()))["curve"] for name, model in models.items()}
    # The first points are far off the scale of the rest.
    panels = {f"{n} characters": {code: curves[f"{code}-{n}"][4:] for code in CODES} for n in size.dictionaries}
    save_curves(panels, output / "codes.png", same_scale=True)


if __name__ == "__main__":
    main()

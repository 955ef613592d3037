"""The faces of the shipped model: `faces.tsv` says where each is published, and under what licence."""

import csv
from pathlib import Path

from fontforge_ai.glyphs.faces import Face, read_face_files

from .downloads import debian_package, github_snapshot, npm_package

# Users bring handwriting, so handwritten faces are drawn most often.
CATEGORY_WEIGHTS = {
    "pen": 4,
    "brush": 2,
    "cursive": 1.5,
    "kai": 1.5,
    "display": 0.7,
    "round": 0.5,
    "hei": 0.5,
    "song": 0.4,
}


def listed_faces() -> list[dict[str, str]]:
    with Path(__file__).with_name("faces.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def fetch_face(row: dict[str, str], cache: Path, copies: Path | None) -> Face:
    """`copies` may hold a face's files in a folder named by its id, which saves the download."""
    pattern, _, index = row["files"].partition("#")
    if copies and (copies / row["id"]).is_dir():
        paths = (copies / row["id"]).glob("*")
    elif row["source"] == "github":
        paths = github_snapshot(row["package"], row["version"], pattern, cache).glob(pattern)
    else:
        download = {"npm": npm_package, "debian": debian_package}[row["source"]]
        paths = download(row["package"], row["version"], cache).glob(pattern)
    files = tuple(read_face_files(path)[int(index or 0)] for path in sorted(paths))
    return Face(row["id"], row["family"], files, CATEGORY_WEIGHTS[row["category"]])

"""Reading users' text, and writing files so that a failure never leaves half of one."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .errors import InputError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def visible_files(folder: Path, suffixes: Iterable[str]) -> list[Path]:
    """Files below `folder` with one of the suffixes in any letter case, less hidden ones such as macOS's `._*`."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse an output before any work is spent on it."""
    with _reporting(path):
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
            raise InputError(f"Cannot write {path}: it is one of the inputs.")
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete."""
    partial = path.with_name(f".{path.name[:40]}.{os.getpid()}.partial")
    with _reporting(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A place to build a folder, which becomes `path` once it is complete."""
    with _reporting(path), tempfile.TemporaryDirectory(prefix=".", suffix=".partial", dir=path.parent) as scratch:
        yield Path(scratch) / path.name
        (Path(scratch) / path.name).rename(path)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None

"""Fetch one published package or file, once, into a cache folder."""

import shutil
import subprocess
import tarfile
import urllib.parse
from collections.abc import Callable
from pathlib import Path


def npm_package(name: str, version: str, cache: Path) -> Path:
    def unpack(folder: Path) -> None:
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=folder, check=True)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")

    return _cached(cache / "npm" / f"{name}@{version}", unpack) / "package"


def debian_package(name: str, version: str, cache: Path) -> Path:
    def unpack(folder: Path) -> None:
        subprocess.run(["apt-get", "download", "-qq", f"{name}={version}"], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder], check=True)

    return _cached(cache / "debian" / f"{name}@{version}", unpack)


def github_snapshot(repository: str, commit: str, pattern: str, cache: Path) -> Path:
    """The files of one commit that match `pattern`; the rest of the repository is not downloaded."""

    def check_out(folder: Path) -> None:
        for command in (
            ["init", "--quiet"],
            ["remote", "add", "origin", f"https://github.com/{repository}"],
            ["sparse-checkout", "set", "--no-cone", f"/{pattern}"],
            ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", commit],
            ["checkout", "--quiet", "FETCH_HEAD"],
        ):
            subprocess.run(["git", *command], cwd=folder, check=True)

    return _cached(cache / "github" / repository / commit / urllib.parse.quote(pattern, safe=""), check_out)


def _cached(folder: Path, fill: Callable[[Path], None]) -> Path:
    if not folder.exists():
        partial = folder.with_name(folder.name + ".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        fill(partial)
        partial.rename(folder)
    return folder

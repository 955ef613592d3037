"""Where a font goes, and in which format, by its file's extension."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..files import check_writable, write_bytes
from .repertoire import Repertoire
from .ufo import save_ufo
from .wrappers import mobileconfig, woff2

SUFFIXES = (".ttf", ".otf", ".woff2", ".ufo", ".mobileconfig")


@dataclass(frozen=True)
class Destination:
    path: Path
    bold: bool = False

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def proof(self) -> Path:
        return self.path.with_suffix(".proof.png")

    @property
    def paths(self) -> list[Path]:
        """A profile holds both weights. Otherwise Bold has a file of its own."""
        apart = self.bold and self.suffix != ".mobileconfig"
        return [self.path, *[self.path.with_stem(f"{self.path.stem}-Bold")] * apart]

    def check(self, report: Path | None, inputs: Sequence[Path]) -> None:
        if self.suffix not in SUFFIXES:
            raise InputError(f"Cannot write {self.path}: a font's name must end in one of {', '.join(SUFFIXES)}.")
        if report and report.resolve() in (path.resolve() for path in (*self.paths, self.proof)):
            raise InputError(f"Cannot write the report to {report}: the font or its proof goes there.")
        for path in self.paths:
            if self.suffix == ".ufo" and path.exists():
                raise InputError(f"Cannot write {path}: it exists, and may hold your edits. Move it, or name another.")
        for output in filter(None, (*self.paths, self.proof, report)):
            check_writable(output, inputs)

    def save(self, fonts: Sequence[bytes], repertoires: Sequence[Repertoire], name: str) -> None:
        if self.suffix == ".mobileconfig":
            write_bytes(self.path, mobileconfig(fonts, name))
            return
        for number, (path, font) in enumerate(zip(self.paths, fonts, strict=True)):
            if self.suffix == ".ufo":
                save_ufo(repertoires[number], font, path)
            else:
                write_bytes(path, woff2(font) if self.suffix == ".woff2" else font)

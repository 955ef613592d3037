"""Random glyphs from the bank, on the training device."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor

from ..glyphs.canvas import SIDE
from .bank import BankFace

GPU_SHARE = 0.5  # of its free memory, for pictures


class Supply:
    """A GPU holds as many faces' pictures as fit, so that it does not wait for the disk. The rest stay mapped."""

    def __init__(self, faces: Sequence[BankFace], device: torch.device) -> None:
        self.faces, self.device = faces, device
        self._weights = [face.entry.weight for face in faces]
        self._held: dict[BankFace, Tensor] = {}
        room = GPU_SHARE * torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else 0
        for face in sorted(faces, key=lambda face: -face.entry.weight):
            if (room := room - len(face.chars) * SIDE**2) > 0:
                self._held[face] = torch.from_numpy(face.canvases()).to(device)

    def pick_faces(self, count: int) -> list[BankFace]:
        return random.choices(self.faces, self._weights, k=count)

    def ink(self, face: BankFace, glyphs: Tensor) -> Tensor:
        """(glyphs, SIDE, SIDE) from 0 to 1."""
        stored = self._held[face][glyphs] if face in self._held else torch.from_numpy(face.canvases(glyphs))
        return stored.to(self.device) / 255


def pick_glyphs(face: BankFace, count: int, tolerance: float = torch.inf) -> Tensor:
    """Distinct glyphs where there are enough, seldom those whose fit error exceeds `tolerance`."""
    odds = torch.exp(-((face.glyph_errors / tolerance) ** 4)) + 1e-9
    return torch.multinomial(odds, count, replacement=count > len(odds))

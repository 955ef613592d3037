"""One training step's loss for each network, on glyphs drawn at random from the bank."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from ..characters.code import content_codes
from ..characters.skeletons import drawable
from ..glyphs.canvas import SIDE, pen_radius
from ..model.file import Model
from ..model.habits import trust
from ..model.ink import Guides, ink_surprise
from ..model.layout import layout_surprise
from ..model.recogniser import VIEW, direction_maps
from ..model.style import Posterior, intercross_loss
from ..strokes.batch import Strokes
from ..strokes.fields import even_line
from ..strokes.restyle import restyle
from .bank import BankFace
from .wear import joined_up, reweighted, warped, worn

SAMPLE_COUNTS = (1, 2, 4, 8, 12, 16, 24, 32, 32, 48)


class Lesson:
    def __init__(self, model: Model, faces: Sequence[BankFace]) -> None:
        self.model, self.faces, self.device = model, faces, model.device

    def loss(self) -> Tensor:
        raise NotImplementedError

    def _pick_faces(self, count: int) -> list[BankFace]:
        return random.choices(self.faces, [face.entry.weight for face in self.faces], k=count)

    def _codes(self, chars: str) -> Tensor:
        return torch.from_numpy(content_codes(chars)).to(self.device)

    def _fast_arithmetic(self) -> torch.autocast:
        """bfloat16 halves the time of convolutions, but only on hardware that has it."""
        native = torch.cuda.is_bf16_supported() if self.device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
        return torch.autocast(self.device.type, torch.bfloat16, enabled=native)


class RecogniserLesson(Lesson):
    """Fonts' glyphs, their strokes rewritten in invented hands, and skeletons rewritten for what no font has."""

    FACES, EACH, SKELETONS, RIVALS = 6, 8, 32, 1024

    def __init__(self, model: Model, faces: Sequence[BankFace]) -> None:
        super().__init__(model, faces)
        self.chars = sorted(drawable())
        self.numbers = {char: number for number, char in enumerate(self.chars)}
        self.maps = direction_maps(Strokes.standard("".join(self.chars))).to(self.device)

    def loss(self) -> Tensor:
        chars, pictures, strokes = "", [], []
        picks = [(face, _draw_glyphs(face, 2 * self.EACH, 0.03)) for face in self._pick_faces(self.FACES)]
        for face, glyphs in picks:
            pictures.append(F.avg_pool2d(face.canvases(glyphs[: self.EACH]), SIDE // VIEW))
            chars += face.chars_at(glyphs[: self.EACH])
        for face, glyphs in picks:
            strokes.append(face.fit.strokes.select(glyphs[self.EACH :]))
            chars += face.chars_at(glyphs[self.EACH :])
        unseen = "".join(random.choices(self.chars, k=self.SKELETONS))
        rewritten = self._rewritten(Strokes.joined([*strokes, Strokes.standard(unseen)]).to(self.device))
        ink = worn(torch.cat([warped(torch.cat(pictures).to(self.device)), rewritten]))
        labels = torch.tensor([self.numbers[char] for char in chars + unseen], device=self.device)
        candidates, answers = torch.cat([labels, self._rivals(labels)]).unique(return_inverse=True)
        with self._fast_arithmetic():
            logits = self.model.recogniser(ink, self.maps[candidates])
        return F.cross_entropy(logits.float(), answers[: len(labels)], label_smoothing=0.02)

    def _rewritten(self, strokes: Strokes) -> Tensor:
        strokes = restyle(strokes, torch.arange(len(strokes), device=self.device))
        pens = 0.45 + 1.3 * torch.rand(len(strokes), device=self.device) ** 1.5
        return even_line(*joined_up(strokes), pens, VIEW)

    def _rivals(self, labels: Tensor) -> Tensor:
        """Random characters, and those whose skeletons look most like the answers'."""
        pool = torch.randint(len(self.maps), (3 * self.RIVALS,), device=self.device)
        with self._fast_arithmetic():
            alike = (self.maps[labels] @ self.maps[pool].T).topk(5).indices
        return torch.cat([pool[: self.RIVALS // 2], pool[alike.flatten()]])


class LayoutLesson(Lesson):
    HANDS, TARGETS, BETA = 2, 24, 0.003

    def loss(self) -> Tensor:
        return torch.stack([self._hand_loss(face) for face in self._pick_faces(self.HANDS)]).mean()

    def _hand_loss(self, face: BankFace) -> Tensor:
        layout = self.model.layout
        samples = min(random.choice(SAMPLE_COUNTS), len(face.chars) // 2)
        glyphs = _draw_glyphs(face, min(samples + self.TARGETS, len(face.chars)), 0.018)
        chars, fitted = face.chars_at(glyphs), face.fit.strokes.select(glyphs).to(self.device)
        error = face.fit.stroke_errors_of(glyphs).to(self.device)
        written = restyle(fitted, torch.zeros_like(fitted.counts)).points
        content = layout.read(Strokes.standard(chars).to(self.device), self._codes(chars))
        order, split = torch.arange(len(glyphs), device=self.device), int(fitted.counts[:samples].sum())
        posterior, manner = layout.infer(content.select(order[:samples]), written[:split], error[:split])

        def surprise(style: Tensor) -> Tensor:
            made = layout(content.select(order[samples:]), style, manner)
            return layout_surprise(made, written[split:], trust(error[split:]))

        keeps_average_true = layout_surprise(content.average, fitted.points, trust(error))
        return intercross_loss(posterior, surprise, self.BETA) + 0.3 * keeps_average_true


class InkLesson(Lesson):
    """Only well-fitted glyphs teach: where strokes miss their ink, the network would learn to smear."""

    HANDS, SAMPLES, TARGETS, BETA = 4, 2, 3, 0.0002
    BALLPOINT_SHARE = 0.15

    def loss(self) -> Tensor:
        chars, strokes, pictures = zip(*map(self._hand, self._pick_faces(self.HANDS)), strict=True)
        ink = torch.stack(pictures)
        samples, targets = ink[:, : self.SAMPLES], ink[:, self.SAMPLES :].flatten(0, 1)
        pens = torch.tensor([pen_radius((255 * target).byte().numpy()) for target in targets]).clamp(min=0.6)
        written = Strokes.joined(strokes).to(self.device)
        guides = Guides.along(written.points, written.owner, pens.to(self.device))
        with self._fast_arithmetic():
            seen = worn(samples.flatten(0, 1).to(self.device)).view_as(samples)
            posterior: Posterior = self.model.ink_style(seen, torch.stack([self._codes(c) for c in chars]))

        def surprise(style: Tensor) -> Tensor:
            with self._fast_arithmetic():
                depth = self.model.ink(guides, style.repeat_interleave(self.TARGETS, 0))
            return ink_surprise(depth, targets.to(self.device), guides)

        return intercross_loss(posterior, surprise, self.BETA)

    def _hand(self, face: BankFace) -> tuple[str, Strokes, Tensor]:
        """The samples' characters, the targets' strokes, and the pictures of both."""
        glyphs = _draw_glyphs(face, self.SAMPLES + self.TARGETS, float(face.fit.glyph_error.median()))
        strokes, pen = face.fit.strokes.select(glyphs), float(face.pens[glyphs].median())
        if random.random() < self.BALLPOINT_SHARE:
            ink = even_line(strokes.points, strokes.owner, torch.full((len(glyphs),), random.uniform(0.9, 3.2)), SIDE)
        else:
            ink = reweighted(face.canvases(glyphs), max(pen * random.uniform(0.45, 1.15), min(pen, 1.2)) - pen)
        return face.chars_at(glyphs[: self.SAMPLES]), strokes.select(torch.arange(self.SAMPLES, len(glyphs))), ink


def _draw_glyphs(face: BankFace, count: int, tolerance: float) -> Tensor:
    """Distinct glyphs where there are enough, seldom those whose fit error exceeds `tolerance`."""
    odds = torch.exp(-((face.fit.glyph_error / tolerance) ** 4)) + 1e-9
    return torch.multinomial(odds, count, replacement=count > len(odds))

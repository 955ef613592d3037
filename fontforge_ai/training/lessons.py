"""One training step's loss for each network, on glyphs drawn at random from the bank."""

import random

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..characters.skeletons import readable
from ..glyphs.canvas import SIDE
from ..model.habits import trust
from ..model.ink import Guides, ink_surprise
from ..model.layout import layout_surprise
from ..model.networks import Model, PixelModel, StrokeModel
from ..model.pixel import pixel_surprise
from ..model.recogniser import VIEW, direction_maps
from ..model.style import intercross_loss
from ..strokes.batch import Strokes
from ..strokes.fields import even_line
from ..strokes.restyle import restyle
from .bank import BankFace
from .supply import Supply, pick_glyphs
from .wear import joined_up, reweighted, warped, worn

SAMPLE_COUNTS = (1, 2, 4, 8, 12, 16, 24, 32, 32, 48)
GPU_BATCHES = 8  # times the CPU's


class Lesson(nn.Module):
    """A module whose output is the loss, which is what DistributedDataParallel wraps."""

    def __init__(self, model: Model, supply: Supply, intercross: bool) -> None:
        """Without `intercross`, each glyph's style comes from that very glyph, as in a plain VAE."""
        super().__init__()
        self.model, self.supply, self.intercross, self.device = model, supply, intercross, model.device
        self.scale = GPU_BATCHES if self.device.type == "cuda" else 1
        self.precision = _fastest_precision(self.device)
        self.glyphs = 0  # shown so far

    def _fast_arithmetic(self) -> torch.autocast:
        return torch.autocast(self.device.type, self.precision or torch.bfloat16, enabled=bool(self.precision))


class RecogniserLesson(Lesson):
    """Fonts' glyphs, their strokes rewritten in invented hands, and skeletons rewritten for what no font has."""

    FACES, EACH, SKELETONS, RIVALS = 6, 8, 32, 1024

    def __init__(self, model: Model, supply: Supply, intercross: bool) -> None:
        super().__init__(model, supply, intercross)
        self.chars = readable()
        self.numbers = {char: number for number, char in enumerate(self.chars)}
        self.maps = direction_maps(Strokes.standard(self.chars)).to(self.device)

    def forward(self) -> Tensor:
        chars, pictures, strokes, each = "", [], [], self.EACH * self.scale
        picks = [(face, pick_glyphs(face, 2 * each, 0.03)) for face in self.supply.pick_faces(self.FACES)]
        for face, glyphs in picks:
            pictures.append(F.avg_pool2d(self.supply.ink(face, glyphs[:each]), SIDE // VIEW))
            chars += face.chars_at(glyphs[:each])
        for face, glyphs in picks:
            strokes.append(face.fit(glyphs[each:]).strokes)
            chars += face.chars_at(glyphs[each:])
        unseen = "".join(random.choices(self.chars, k=self.SKELETONS * self.scale))
        rewritten = self._rewritten(Strokes.joined([*strokes, Strokes.standard(unseen)]).to(self.device))
        ink = worn(torch.cat([warped(torch.cat(pictures)), rewritten]))
        labels = torch.tensor([self.numbers[char] for char in chars + unseen], device=self.device)
        candidates, answers = torch.cat([labels, self._rivals(labels)]).unique(return_inverse=True)
        with self._fast_arithmetic():
            logits = self.model.recogniser(ink, self.maps[candidates])
        self.glyphs += len(labels)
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
    """In full precision, which the Gaussian process needs."""

    HANDS, TARGETS, BETA = 2, 24, 0.003
    model: StrokeModel

    def forward(self) -> Tensor:
        return torch.stack([self._hand_loss(face) for face in self.supply.pick_faces(self.HANDS)]).mean()

    def _hand_loss(self, face: BankFace) -> Tensor:
        layout = self.model.layout
        count = min(random.choice(SAMPLE_COUNTS), len(face.chars) // 2)
        glyphs = pick_glyphs(face, min(count + self.TARGETS * self.scale, len(face.chars)), 0.018)
        fit, order = face.fit(glyphs), torch.arange(len(glyphs))
        fitted, error = fit.strokes.to(self.device), fit.stroke_errors_of(order).to(self.device)
        written = restyle(fitted, torch.zeros_like(fitted.counts)).points
        content, order = layout.read(face.chars_at(glyphs)), order.to(self.device)
        samples, targets = order[:count], order[count:] if self.intercross else order[:count]
        shown, asked = fitted.strokes_of(samples), fitted.strokes_of(targets)
        posterior, manner = layout.infer(content.select(samples), written[shown], error[shown])

        def surprise(style: Tensor) -> Tensor:
            return layout_surprise(layout(content.select(targets), style, manner), written[asked], trust(error[asked]))

        self.glyphs += len(glyphs)
        keeps_average_true = layout_surprise(content.average, fitted.points, trust(error))
        return intercross_loss(posterior, surprise, self.BETA) + 0.3 * keeps_average_true


class InkLesson(Lesson):
    """Only well-fitted glyphs teach: where strokes miss their ink, the network would learn to smear."""

    HANDS, SAMPLES, TARGETS, BETA = 4, 2, 3, 0.0002
    BALLPOINT_SHARE = 0.15
    model: StrokeModel

    def forward(self) -> Tensor:
        hands = map(self._hand, self.supply.pick_faces(self.HANDS * self.scale))
        chars, strokes, pictures, radii = zip(*hands, strict=True)
        ink, pens, written = torch.cat(pictures), torch.cat(radii), Strokes.joined(strokes)
        rows = torch.arange(len(ink), device=self.device).view(len(pictures), -1)
        samples = rows[:, : self.SAMPLES]
        targets = rows[:, self.SAMPLES :] if self.intercross else samples
        asked = written.select(targets.flatten())
        guides = Guides.along(asked.points, asked.owner, pens[targets.flatten()])
        with self._fast_arithmetic():
            seen = worn(ink[samples.flatten()]), "".join(hand[: self.SAMPLES] for hand in chars)
            posterior = self.model.ink_style(*seen).by_hand(self.SAMPLES)

        def surprise(style: Tensor) -> Tensor:
            with self._fast_arithmetic():
                depth = self.model.ink(guides, style.repeat_interleave(targets.shape[1], 0))
            return ink_surprise(depth, ink[targets.flatten()], guides)

        self.glyphs += len(ink)
        return intercross_loss(posterior, surprise, self.BETA)

    def _hand(self, face: BankFace) -> tuple[str, Strokes, Tensor, Tensor]:
        """Characters, strokes, pictures and pen radii."""
        glyphs = pick_glyphs(face, self.SAMPLES + self.TARGETS, float(face.glyph_errors.median()))
        strokes, pens = face.fit(glyphs).strokes.to(self.device), face.pens(glyphs)
        if random.random() < self.BALLPOINT_SHARE:
            pens = torch.full_like(pens, random.uniform(0.9, 3.2), device=self.device)
            return face.chars_at(glyphs), strokes, even_line(strokes.points, strokes.owner, pens, SIDE), pens
        pen = float(pens.median())
        change = max(pen * random.uniform(0.45, 1.15), min(pen, 1.2)) - pen
        ink = reweighted(self.supply.ink(face, glyphs), change)
        return face.chars_at(glyphs), strokes, ink, (pens + change).clamp(min=0.6).to(self.device)


class PixelLesson(Lesson):
    """The paper's pairs: each glyph takes its style from one other glyph of its face. The loss is the whole ELBO."""

    HANDS, EACH, BETA = 16, 4, 1.0
    model: PixelModel

    def forward(self) -> Tensor:
        picks = [(face, pick_glyphs(face, self.EACH * self.scale)) for face in self.supply.pick_faces(self.HANDS)]
        chars = "".join(face.chars_at(glyphs) for face, glyphs in picks)
        ink = torch.cat([self.supply.ink(face, glyphs) for face, glyphs in picks])
        with self._fast_arithmetic():
            posterior = self.model.pixel_style(ink, chars).by_hand(1)

        def surprise(style: Tensor) -> Tensor:
            if self.intercross:
                style = style.unflatten(0, (self.HANDS, -1)).roll(1, 1).flatten(0, 1)
            with self._fast_arithmetic():
                return pixel_surprise(self.model.pixel(chars, style), ink)

        self.glyphs += len(chars)
        return intercross_loss(posterior, surprise, self.BETA)


def _fastest_precision(device: torch.device) -> torch.dtype | None:
    """Half precision halves the time of convolutions, but only on hardware that has it."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return torch.bfloat16 if device.type == "cpu" and torch.cpu._is_avx512_bf16_supported() else None

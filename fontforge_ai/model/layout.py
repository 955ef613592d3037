"""Where the strokes go.

A transformer reads a character's skeleton and content code, and gives the average hand's strokes. How the samples
depart from that average is carried to like strokes by a Gaussian process whose kernel is learned with everything
else. A second transformer, modulated by s, then makes the carried strokes agree with each other.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..characters.code import Coding
from ..characters.skeletons import POINTS
from ..strokes.batch import Strokes
from ..strokes.contacts import nearest_to_ends
from .habits import HabitKernel, Habits, Keys, fit_slant
from .style import Posterior, zeroed

COORDINATES = 2 * POINTS
STROKE_FEATURES = 2 * COORDINATES + 27
UNIT = 0.05  # a typical displacement, in canvas sides
HEADS = 4


@dataclass(frozen=True)
class Content:
    """What the layout makes of some characters before it knows the hand."""

    average: Strokes
    hidden: Tensor  # (strokes, width)
    keys: Keys

    def select(self, glyphs: Tensor) -> "Content":
        chosen = self.average.strokes_of(glyphs)
        return Content(self.average.select(glyphs), self.hidden[chosen], self.keys.select(chosen))


@dataclass(frozen=True)
class Manner:
    """What the samples say of a hand's layout, beside s."""

    slant: Tensor  # (2, 2) the linear map from the average hand to this one, less the identity
    habits: Habits


class Layout(nn.Module):
    def __init__(self, width: int, style: int, depth: int, coding: Coding) -> None:
        super().__init__()
        self.coding = coding
        self.read_stroke = nn.Sequential(nn.Linear(STROKE_FEATURES, width), nn.GELU(), nn.Linear(width, width))
        self.read_code = nn.Linear(coding.bits, width)
        self.encoder = nn.ModuleList(_Block(width) for _ in range(depth))
        self.norm = nn.LayerNorm(width)
        self.average = zeroed(nn.Linear(width, COORDINATES))
        self.kernel = HabitKernel(width + STROKE_FEATURES)
        self.read_sample = nn.Sequential(nn.Linear(width + COORDINATES + 2, width), nn.GELU(), nn.Linear(width, width))
        self.posterior = nn.Sequential(nn.GELU(), nn.Linear(width, 2 * style))
        self.read_draft = nn.Linear(2 * COORDINATES + 8, width)
        self.decoder = nn.ModuleList(_Block(width) for _ in range(depth))
        self.modulation = nn.Sequential(nn.Linear(style + 4, width), nn.GELU(), nn.Linear(width, 2 * width * depth))
        self.correction = zeroed(nn.Linear(width, COORDINATES + 4))

    def read(self, chars: str) -> Content:
        device = self.norm.weight.device
        skeletons, codes = Strokes.standard(chars).to(device), torch.from_numpy(self.coding.of(chars)).to(device)
        features = _stroke_features(skeletons)
        hidden = self.read_stroke(features) + self.read_code(codes)[skeletons.owner]
        for block in self.encoder:
            hidden = block(hidden, skeletons)
        hidden = self.norm(hidden)
        average = skeletons.moved(skeletons.points + UNIT * self.average(hidden).view(-1, POINTS, 2))
        return Content(average, hidden, self.kernel.keys(torch.cat([hidden, features], 1), skeletons))

    def infer(self, samples: Content, written: Tensor, error: Tensor, doubt: float = 1) -> tuple[Posterior, Manner]:
        """Learn from the samples' fitted points, (strokes, POINTS, 2), and each stroke's fit error.

        `doubt` scales how much of the samples is taken for chance rather than habit.
        """
        average = samples.average.points.detach()
        slant = fit_slant(average, written, error)
        departure = written - average - average @ slant
        habits = self.kernel.learn(samples.keys, departure, error, doubt)
        return self._style(samples, departure), Manner(slant, habits)

    def infer_singly(self, samples: Content, written: Tensor, error: Tensor) -> Posterior:
        """What `infer` says of s when each sample is given alone."""
        average, counts = samples.average.points, samples.average.counts.tolist()
        slants = torch.stack(list(map(fit_slant, average.split(counts), written.split(counts), error.split(counts))))
        return self._style(samples, written - average - average @ slants[samples.average.owner])

    def forward(self, content: Content, style: Tensor, manner: Manner) -> Strokes:
        """The characters' strokes in the hand with this s, (size,), and this manner."""
        average = content.average
        carried, known = self.kernel.carry(manner.habits, content.keys)
        draft = average.moved(average.points + carried)
        ends, gaps = nearest_to_ends(average)
        opened = (carried[:, [0, -1]] - carried.flatten(0, 1)[ends]) * torch.exp(-gaps.detach() / 0.04)[..., None]
        inputs = [*_place_and_shape(carried / UNIT), opened.flatten(1) / UNIT, known, 3 * draft.points.flatten(1)]
        hidden = content.hidden + self.read_draft(torch.cat(inputs, 1))
        modulations = self.modulation(torch.cat([style, 5 * manner.slant.flatten()])).view(len(self.decoder), 2, -1)
        for block, (gain, bias) in zip(self.decoder, modulations, strict=True):
            hidden = block(hidden * (1 + gain) + bias, average)
        shift, trust, shape = self.correction(hidden).split([2, 2, COORDINATES], 1)
        place = carried.mean(1, keepdim=True)
        change = UNIT * (shift[:, None] + shape.view(-1, POINTS, 2) / 2)
        change = change + trust[:, None, :1] * place + trust[:, None, 1:] * (carried - place)
        return draft.moved(draft.points + average.points @ manner.slant + change)

    def _style(self, samples: Content, departure: Tensor) -> Posterior:
        evidence = torch.cat([samples.hidden, *_place_and_shape(departure / UNIT)], 1)
        pooled = samples.average.total(self.read_sample(evidence)) / samples.average.counts[:, None]
        mean, log_variance = self.posterior(pooled).chunk(2, 1)
        return Posterior(mean, log_variance - 4)


def layout_surprise(made: Strokes, written: Tensor, weight: Tensor) -> Tensor:
    """Laplacian −log p(x): distances in points, in their steps and turns, and in the gaps where strokes meet."""
    miss = (made.points - written) * 100
    ends, gaps = nearest_to_ends(made.moved(written))
    opened = _size(miss[:, [0, -1]] - miss.flatten(0, 1)[ends]) * torch.exp(-gaps / 0.04)
    per_stroke = _size(miss).mean(1) + 3 * _size(miss.diff(dim=1)).mean(1) + _size(miss.diff(2, dim=1)).mean(1)
    return ((per_stroke + 0.7 * opened.mean(1)) * weight).sum() / (weight.sum() + 1e-6)


def _size(vectors: Tensor) -> Tensor:
    return ((vectors**2).sum(-1) + 0.01).sqrt()


def _place_and_shape(points: Tensor) -> tuple[Tensor, Tensor]:
    place = points.mean(1)
    return place, (points - place[:, None]).flatten(1)


def _stroke_features(strokes: Strokes) -> Tensor:
    points, counts = strokes.points, strokes.counts[strokes.owner]
    centre, shape = _place_and_shape(points)
    size = shape.square().mean(1, keepdim=True).sqrt() + 0.005
    travel_in = (points[:, 0] - points[:, -1].roll(1, 0)) * (strokes.order > 0)[:, None]
    geometry = [points.flatten(1), travel_in, travel_in.roll(-1, 0), strokes.boxes(strokes.owner)[1] - 0.7]
    for group in strokes.groups.T:
        middle, extent = strokes.boxes(group)
        geometry += [middle, extent - 0.4, (centre - middle) / (extent + 0.1)]
    touching = torch.exp(-nearest_to_ends(strokes)[1] / 0.04)
    order = torch.stack([2 * strokes.order / counts - 1, (counts / 10).log(), strokes.order == 0], 1)
    return torch.cat([4 * torch.cat(geometry, 1), shape / size, (size / 0.06).log(), 2 * touching, order, 4 * centre,
                      (strokes.order == counts - 1)[:, None]], 1)  # fmt: skip


class _Block(nn.Module):
    """Attention among one glyph's strokes. Only the attention itself is padded."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ask = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.answer = nn.Linear(width, width)
        self.think = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )

    def forward(self, hidden: Tensor, strokes: Strokes) -> Tensor:
        query, key, value = strokes.padded(self.ask(hidden)).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        real = torch.arange(query.shape[2], device=hidden.device) < strokes.counts[:, None]
        found = F.scaled_dot_product_attention(query, key, value, real[:, None, None])
        hidden = hidden + self.answer(found.transpose(1, 2)[strokes.owner, strokes.order].flatten(1))
        return hidden + self.think(hidden)

"""Keep the gaps between strokes near the standard form's, so that no dot sinks in and no joint falls open."""

import torch
from torch import Tensor

from ..characters.skeletons import POINTS
from .batch import Strokes, lengths, project, unit
from .relations import BATCH_STROKES, PROBES

MEETING = 0.038  # canvas sides; skeleton strokes this close meet, for they are the middles of a thick brush
NEAR = 0.16  # strokes farther apart than this cannot collide
WIDENING, OPENING = 1.5, 0.06  # a gap may grow by this factor and then this much, before joints or parts fall apart
PARTING = 0.015  # the same between the halves of a character, which would read as two
ROUNDS = 4
FOLLOWING = 0.5  # how far a stroke's other end follows a push on this one


def spaced(drawn: Strokes, standard: Strokes, clearance: float) -> Strokes:
    """Each gap of `standard` stays on its side, no narrower (up to `clearance`) and not much wider."""
    points = torch.empty_like(drawn.points)
    for _, chosen in drawn.alike(BATCH_STROKES):
        points[chosen] = _pushed(drawn.points[chosen], standard.points[chosen], standard.part[chosen, 0], clearance)
    return drawn.moved(points)


def _pushed(points: Tensor, standard: Tensor, part: Tensor, clearance: float) -> Tensor:
    glyphs, count = points.shape[:2]
    shape = glyphs, count, POINTS - 1, count, len(PROBES)
    along, squares = (table.view(shape) for table in project(standard, standard[:, :, PROBES].flatten(1, 2)))
    squares, segments = squares.min(2)
    near = (squares < NEAR**2) & ~torch.eye(count, dtype=torch.bool, device=points.device)[..., None]
    glyph, wall, stroke, probe = near.nonzero(as_tuple=True)
    segment = segments[near]
    share = along[glyph, wall, segment, stroke, probe][:, None]
    wall, stroke, place = glyph * count + wall, glyph * count + stroke, probe.new_tensor(PROBES)[probe]

    def gaps(flat: Tensor) -> Tensor:
        return flat[stroke, place] - flat[wall, segment].lerp(flat[wall, segment + 1], share)

    flat, wanted = points.flatten(0, 1), gaps(standard.flatten(0, 1))
    outward, least = unit(wanted), (wanted.norm(dim=1) - MEETING).clamp(max=clearance)
    within = part.flatten()[wall] == part.flatten()[stroke]
    most = torch.where(within, WIDENING * wanted.norm(dim=1) + OPENING, wanted.norm(dim=1) + PARTING)
    length = lengths(flat) + 0.02
    yielding = (length[wall] / (length[wall] + length[stroke]))[:, None]  # the shorter stroke gives way more
    moved, places = torch.cat([stroke, wall]), torch.cat([place, segment])
    reach = 1 - (1 - FOLLOWING) * (torch.arange(POINTS, device=flat.device) - places[:, None]).abs() / (POINTS - 1)
    for _ in range(ROUNDS):
        gap = (gaps(flat) * outward).sum(1)
        lack = (gap.clamp(least, most) - gap)[:, None]
        pushes = torch.cat([lack * outward * yielding, -lack * outward * (1 - yielding)])
        pushers = torch.zeros_like(length).index_add(0, moved, (lack[:, 0] != 0).repeat(2).float()).clamp(min=1)
        flat = flat.index_add(0, moved, reach[..., None] * (pushes / pushers[moved, None].sqrt())[:, None])
    return flat.view_as(points)

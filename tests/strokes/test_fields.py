import torch

from fontforge_ai.strokes.fields import draw_field


def test_the_field_is_the_distance_to_the_stroke_in_its_own_glyph():
    line = torch.stack([torch.linspace(-0.25, 0.25, 12), torch.zeros(12)], 1)
    distance = draw_field(torch.stack([line, line.flip(1)]), torch.tensor([0, 1]), 64, 5).distance
    centres = torch.arange(64) - 31.5
    expected = torch.hypot((centres.abs() - 16).clamp(min=0), centres[:, None]).clamp(max=5)
    assert torch.allclose(distance[0], expected, atol=0.02)
    assert torch.allclose(distance[1], expected.T, atol=0.02)

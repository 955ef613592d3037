import torch

from fontforge_ai.characters.code import content_codes
from fontforge_ai.model.style import Posterior, intercross_loss
from fontforge_ai.strokes.batch import Strokes


def read(model, chars, coded_as=None):
    return model.layout.read(Strokes.standard(chars), torch.from_numpy(content_codes(coded_as or chars))).average.points


def test_the_layout_reads_the_content_code(model):
    assert (read(model, "河") - read(model, "河", coded_as="草")).abs().max() > 0.002


def test_a_character_does_not_depend_on_its_batch_however_many_strokes_that_holds(model):
    assert torch.allclose(read(model, "一齉")[:1], read(model, "一"), atol=1e-4)


def test_the_intercross_loss_is_surprise_plus_weighted_divergence():
    posterior = Posterior(torch.tensor([[1.0, 0], [3, 0]]), torch.full((2, 2), -30.0))
    divergence = ((1 + 9) / 2 + 2 * 29) / 2
    assert torch.isclose(intercross_loss(posterior, torch.sum, 0.1), torch.tensor(2 + 0.1 * divergence))

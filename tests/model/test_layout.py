import torch

from fontforge_ai.characters.code import Coding
from fontforge_ai.model.style import Posterior, intercross_loss
from tests.drawing import leaning


def read(model, chars):
    return model.layout.read(chars).average.points


def test_the_layout_reads_the_content_code(model, monkeypatch):
    own, other = read(model, "河"), Coding().of("草")
    monkeypatch.setattr(Coding, "of", lambda *_: other)
    assert (own - read(model, "河")).abs().max() > 0.002


def test_inferring_singly_is_inferring_from_each_sample_alone(model):
    def posterior(infer, chars):
        written = leaning(chars, 0.2).points
        return infer(model.layout.read(chars), written, torch.full((len(written),), 0.005))

    together = posterior(model.layout.infer_singly, "永和").mean
    assert torch.allclose(together[1], posterior(model.layout.infer, "和")[0].mean[0], atol=1e-4)


def test_a_character_does_not_depend_on_its_batch_however_many_strokes_that_holds(model):
    assert torch.allclose(read(model, "一齉")[:1], read(model, "一"), atol=1e-4)


def test_the_intercross_loss_is_surprise_plus_weighted_divergence():
    posterior = Posterior(torch.tensor([[1.0, 0], [3, 0]]), torch.full((2, 2), -30.0))
    divergence = ((1 + 9) / 2 + 2 * 29) / 2
    assert torch.isclose(intercross_loss(posterior, torch.sum, 0.1), torch.tensor(2 + 0.1 * divergence))

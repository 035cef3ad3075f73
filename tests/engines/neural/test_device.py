"""What happens when a GPU cannot be used, or is full. None is needed."""

import pytest
import torch

from engines import cards, registry
from engines.errors import EngineError
from engines.neural import device, training
from engines.protocol import TrainingData
from engines.runtime import Runtime, RuntimeConfig
from tests import toy

EXAMPLES = toy.examples(120)
TAGS = tuple(sorted({tag for example in EXAMPLES for tag in example.tags}))
MPS_FULL = "MPS backend out of memory (MPS allocated: 8.00 GB)"


def test_an_unusable_card_is_reported_with_a_command_for_any_shell(monkeypatch):
    monkeypatch.setattr(cards, "nvidia_card", lambda: cards.Card("GeForce RTX 3050", 8.6))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    runtime = Runtime()
    assert device.choose(runtime).type != "cuda"
    assert "RTX 3050" in runtime.status.notices[0]
    with pytest.raises(EngineError, match="“veredito setup-gpu”"):
        device.choose(Runtime(RuntimeConfig("cuda")))


def test_a_full_card_is_not_taken_for_a_wrong_torch(monkeypatch):
    def full():
        raise RuntimeError("CUDA error: out of memory")

    monkeypatch.setattr(cards, "nvidia_card", lambda: cards.Card("GeForce RTX 3050", 8.6))
    monkeypatch.setattr(torch.cuda, "is_available", full)
    runtime = Runtime()
    assert device.choose(runtime).type != "cuda"
    assert "full" in runtime.status.notices[0] and "setup-gpu" not in runtime.status.notices[0]


@pytest.mark.parametrize(("free", "fits"), [(2e9, False), (7e9, True)])
def test_only_a_card_with_room_fine_tunes(monkeypatch, free, fits):
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (free, 8e9))
    assert device.can_fine_tune(torch.device("cuda")) == fits


def test_tagging_shrinks_its_batches_when_mps_is_full():
    done = []

    def compute(group):
        if len(group) > 3:
            raise RuntimeError(MPS_FULL)
        done.extend(group)

    device.Batcher(1000).run([10] * 20, compute)
    assert sorted(done) == [*range(20)]


def train_with_room_for(monkeypatch, count):
    loss = training._loss

    def limited(network, sentences, *rest):
        if len(sentences) > count:
            raise RuntimeError(MPS_FULL)
        return loss(network, sentences, *rest)

    monkeypatch.setattr(training, "_loss", limited)
    options = {"epochs": "1", "least_updates": "60", "batch_words": "200", "size": "16"}
    data = TrainingData(EXAMPLES, TAGS, Runtime(RuntimeConfig("cpu")))
    return registry.engine_class("distilled").train(data, registry.configure("distilled", options))


def test_training_cuts_its_batches_to_fit(monkeypatch):
    found = train_with_room_for(monkeypatch, 20).predict([example.forms for example in EXAMPLES])
    gold = [TAGS.index(tag) for example in EXAMPLES for tag in example.tags]
    assert (found.argmax(1) == gold).mean() > 0.8


def test_training_says_when_not_even_a_sentence_fits(monkeypatch):
    with pytest.raises(EngineError, match="--device cpu"):
        train_with_room_for(monkeypatch, 0)

import numpy as np
import pytest
import torch

from engines import registry
from engines.neural.frozen import FrozenEncoder
from engines.packs import hub
from engines.protocol import TrainingData
from engines.runtime import Runtime, RuntimeConfig
from tests import toy

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA card")

EXAMPLES = toy.examples(250)
HELD_OUT = toy.examples(60, seed=9)
TAGS = tuple(sorted({tag for example in EXAMPLES for tag in example.tags}))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """Its own, so that these tests run without conftest.py on a server that has no Qt."""
    return toy.write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lff", {}),
        ("distilled", {}),
        ("lff", {"output": "crf"}),
        ("bertimbau", {}),
        ("bertimbau", {"encoder": "frozen"}),
        ("bert-bilstm", {}),
        ("bert-bilstm", {"cell": "bigru"}),
        ("affixtag", {}),
    ],
)
def test_an_engine_trained_on_the_card_tags_alike_on_the_cpu(name, options, encoder, tmp_path):
    kind = registry.engine_class(name)
    runtime = Runtime()
    config = registry.configure(name, {"least_updates": "150", **options})
    engine = kind.train(TrainingData(EXAMPLES, TAGS, runtime, hub.locate(str(encoder))), config)
    assert runtime.status.device == "cuda"
    sentences = [example.forms for example in HELD_OUT]
    on_card = engine.predict(sentences)
    gold = [TAGS.index(tag) for example in HELD_OUT for tag in example.tags]
    assert (on_card.argmax(1) == gold).mean() > 0.8
    engine.save(tmp_path)
    assert (tmp_path / "encoder").is_dir() == ((name, options) == ("bertimbau", {}))
    on_cpu = kind.load(tmp_path, TAGS, Runtime(RuntimeConfig("cpu", precision="full"))).predict(
        sentences
    )
    assert np.abs(on_cpu - on_card).max() < 0.05


def test_a_card_that_really_runs_out_of_memory_gets_smaller_batches(encoder):
    frozen = FrozenEncoder(hub.locate(str(encoder)), {}, Runtime(RuntimeConfig("cuda")))
    sizes = []
    whole_card = torch.cuda.mem_get_info()[1]

    def greedy(module, inputs):
        sizes.append(len(inputs[0]))
        torch.empty(2 * whole_card * (sizes[-1] > 50), dtype=torch.uint8, device="cuda")

    frozen.encoder.register_forward_pre_hook(greedy)
    sentences = [example.forms for example in EXAMPLES]
    frozen.prepare(sentences, 0, lambda done: None)
    assert sizes[0] > 50 and frozen.lacks(sentences) == []

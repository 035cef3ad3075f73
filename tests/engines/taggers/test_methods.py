"""What is particular to each engine and layer."""

import itertools

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from engines import registry
from engines.errors import EngineError
from engines.neural.batch import Batch
from engines.neural.encoder import Encoder
from engines.neural.frozen import FrozenEncoder
from engines.neural.layers import Recurrent
from engines.neural.outputs import CrfOutput
from engines.packs import hub
from engines.packs.training import tag_set
from engines.protocol import Example, TrainingData
from engines.runtime import Runtime, RuntimeConfig, Server
from engines.taggers import affixtag
from engines.text.forms import windows
from engines.voting.vote import ABSTAINED, ballot
from tests import servers, toy

EXAMPLES = toy.examples(60)
TAGS = tag_set(EXAMPLES)
CPU = torch.device("cpu")


def train(name, data=None, **options):
    if hasattr(registry.engine_class(name).Config, "epochs"):
        options = {"epochs": "1", "least_updates": "2"} | options
    return registry.engine_class(name).train(
        data or TrainingData(EXAMPLES, TAGS), registry.configure(name, options)
    )


@given(st.integers(0, 500), st.integers(1, 130))
def test_windows_keep_each_item_once(length, limit):
    cuts = list(windows(length, limit))
    assert [i for w in cuts for i in range(w.start, w.stop)[w.kept]] == list(range(length))
    assert all(w.stop - w.start <= limit for w in cuts)


def test_frequency_abstains_on_rare_words_and_close_calls():
    counts = {"clear": (5, 2), "close": (4, 2), "rare": (2, 0), "enough": (3, 0)}
    examples = [
        Example((w,), (t,))
        for w, ns in counts.items()
        for t, n in zip("AB", ns, strict=True)
        for _ in range(n)
    ]
    engine = train("frequency", TrainingData(examples, ("A", "B")))
    assert ballot(engine.predict([(*counts, "new")])).tolist() == [
        0,
        ABSTAINED,
        ABSTAINED,
        0,
        ABSTAINED,
    ]


def test_markov_guesses_new_words_from_their_endings():
    pairs = [
        (stem + ending, tag) for stem in "bcdfg" for ending, tag in (("ção", "N"), ("ando", "V"))
    ]
    engine = train("markov", TrainingData([Example((f,), (t,)) for f, t in pairs], ("N", "V")))
    assert engine.predict([("xção",), ("xando",)]).argmax(1).tolist() == [0, 1]


def test_the_crf_layer_agrees_with_summing_over_every_path():
    torch.manual_seed(0)
    layer = CrfOutput(3)
    scores = torch.randn(2, 4, 3)
    for parameter in layer.parameters():
        torch.nn.init.normal_(parameter)
    mask = torch.tensor([[True] * 4, [True, True, False, False]])
    gold = torch.tensor([[0, 1, 2, 1], [2, 0, 0, 0]])
    loss = 0
    for row, length in enumerate((4, 2)):
        paths = list(itertools.product(range(3), repeat=length))
        totals = [
            layer.first[p[0]]
            + layer.last[p[-1]]
            + sum(scores[row, i, t] for i, t in enumerate(p))
            + sum(layer.next[a, b] for a, b in itertools.pairwise(p))
            for p in paths
        ]
        chances = torch.stack(totals).softmax(0)
        loss -= chances[paths.index(tuple(gold[row, :length].tolist()))].log()
        marginals = torch.einsum("p,pwt->wt", chances, torch.eye(3)[torch.tensor(paths)])
        assert torch.allclose(layer.probabilities(scores, mask)[row, :length], marginals, atol=1e-5)
    assert torch.isclose(layer.loss(scores, torch.eye(3)[gold], mask), loss, atol=1e-4)


@pytest.mark.parametrize("cell", ["lstm", "gru", "bilstm", "bigru"])
def test_only_bidirectional_cells_look_ahead_and_none_sees_padding(cell):
    layer = Recurrent(cell, 3, 4, 2, 0).eval()
    batch = Batch([("a",) * 5, ("a",) * 3], CPU)
    vectors = torch.randn(2, 5, 3, requires_grad=True)
    layer(vectors, batch)[1, 0].sum().backward()
    assert (vectors.grad[1].abs().sum(1) > 0).tolist() == [
        True,
        *[cell.startswith("bi")] * 2,
        False,
        False,
    ]


@pytest.mark.parametrize("group", ["word", "orthography", "affixes", "characters"])
def test_each_lff_feature_group_can_stand_alone(group):
    off = {
        name: "false" for name in ("word", "orthography", "affixes", "characters") if name != group
    }
    engine = train("lff", **off)
    # Only the word embedding is blind to how an unknown word is spelled.
    same = np.allclose(engine.predict([("Zzz9",)]), engine.predict([("casou",)]))
    assert same == (group == "word")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "svm"}, "softmax, crf"),
        ({"colour": "1"}, "no option"),
        ({"epochs": "-1"}, "zero or more"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(EngineError, match=message):
        registry.configure("lff", options)


def test_affix_lengths_grow_with_the_word():
    lengths = [
        {len(ngram) for ngram in affixtag.ngrams(w)} for w in ("casas", "janelas", "felicidades")
    ]
    assert lengths == [{3, 4, 5}, {4, 5, 6}, {5, 6, 7}]


def test_affixtag_explains_by_frequent_affixes(encoder):
    data = TrainingData(EXAMPLES, TAGS, encoder=hub.locate(str(encoder)))
    known, unknown = train("affixtag", data, short_threshold="5").explain([("que", "xyz")])
    assert len(known.affixes) == 3 and all(ngram in "<que>" for ngram, _ in known.affixes)
    assert unknown.affixes == [] and 0 < unknown.share < 1


def test_engines_on_one_frozen_encoder_share_one_pass(encoder):
    data = TrainingData(EXAMPLES, TAGS, Runtime(RuntimeConfig("cpu")), hub.locate(str(encoder)))
    engines = [train(name, data) for name in ("bertimbau", "bert-bilstm", "affixtag")]
    [frozen] = data.runtime.cache.encoders.values()
    read = []
    frozen.encoder.register_forward_pre_hook(lambda module, inputs: read.extend(inputs[0]))
    sentences = [("uma", "frase", "nova"), ("outra",)]
    for engine in engines:
        engine.predict(sentences)
    assert sorted(read) == sorted(map(frozen.encoder.pieces.of, sentences))


def test_fine_tuning_changes_the_encoder_and_freezing_does_not(encoder):
    source = hub.locate(str(encoder))
    original = Encoder(source, {}).stack.pretrained.encoder.layer[0].output.dense.weight
    data = TrainingData(EXAMPLES, TAGS, Runtime(RuntimeConfig("cpu")), source)
    tuned = train("bertimbau", data, encoder="tuned").context.encoder
    assert not torch.equal(tuned.stack.pretrained.encoder.layer[0].output.dense.weight, original)
    assert not train("bertimbau", data).context.owns_encoder


def test_a_cased_vocabulary_keeps_its_case_without_being_told(encoder):
    tokenizer = Encoder(hub.locate(str(encoder)), {}).tokenizer
    assert tokenizer.encode("A é").tokens[1:-1] == ["A", "é"]


def test_halves_of_a_contraction_are_read_as_one_and_told_apart(encoder):
    model = Encoder(hub.locate(str(encoder)), {"a a": "é"}).eval()
    vectors = model([model.pieces.of(("a", "a", "casa"))])
    assert torch.equal(vectors.mean[0, 0], vectors.mean[0, 1])
    assert not torch.allclose(vectors.first[0, 0], vectors.first[0, 1])


def test_running_out_of_gpu_memory_shrinks_the_batch(encoder):
    frozen = FrozenEncoder(hub.locate(str(encoder)), {}, Runtime(RuntimeConfig("cpu")))

    def small_card(module, inputs):
        if len(inputs[0]) > 4:
            raise torch.OutOfMemoryError

    frozen.encoder.register_forward_pre_hook(small_card)
    sentences = [example.forms for example in EXAMPLES]
    frozen.prepare(sentences, 0, lambda done: None)
    assert frozen.lacks(sentences) == []


def test_the_8_bit_encoder_is_built_once_and_agrees_with_the_full_one(encoder, tmp_path):
    def vectors(precision):
        runtime = Runtime(RuntimeConfig("cpu", precision=precision, quantized_dir=tmp_path))
        frozen = FrozenEncoder(hub.locate(str(encoder)), {}, runtime)
        sentences = [e.forms for e in EXAMPLES]
        frozen.prepare(sentences, 0, lambda done: None)
        return frozen.recall(Batch(sentences, torch.device("cpu")), "mean")

    full = vectors("full")
    small = vectors("int8")
    assert 0 < (full - small).norm() / full.norm() < 0.02
    [built] = tmp_path.iterdir()
    when = built.stat().st_mtime_ns
    assert torch.equal(vectors("int8"), small) and built.stat().st_mtime_ns == when


def test_udpipe2_stays_under_the_request_limit_and_names_the_servers_refusal(serve):
    server = servers.UDPipe2(EXAMPLES)
    url = serve(server)
    engine = train(
        "udpipe2", TrainingData(EXAMPLES, TAGS, Runtime(RuntimeConfig(server=Server(url, "toy"))))
    )
    assert len(engine.predict([("çã" * 25,) * 50] * 400)) == 20_000
    assert len(server.requests) > 1
    with pytest.raises(EngineError, match="model does not exist"):
        train(
            "udpipe2",
            TrainingData(EXAMPLES, TAGS, Runtime(RuntimeConfig(server=Server(url, "other")))),
        ).predict([("a",)])
    server.break_after = 0
    with pytest.raises(EngineError, match="in the middle of its answer"):
        engine.predict([("a",)])

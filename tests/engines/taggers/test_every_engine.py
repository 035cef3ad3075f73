"""The suite that every engine passes."""

import numpy as np
import pytest

from engines import registry
from engines.packs import hub
from engines.packs.training import tag_set
from engines.protocol import TrainingData
from engines.runtime import Runtime, RuntimeConfig, Server
from engines.text.forms import clean
from tests import servers, toy

TRAIN = toy.examples(200)[:150]
HELD_OUT = toy.examples(200)[150:]
TAGS = tag_set(TRAIN)
QUICK = {
    "epochs": "1",
    "least_updates": "90",
    "batch_words": "120",
    "learning_rate": "0.006",
    "size": "32",
}
VARIANTS = [
    *((engine, {}) for engine in registry.ENGINES),
    ("lff", {"output": "crf"}),
    ("bertimbau", {"encoder": "tuned"}),
    ("bert-bilstm", {"input": "onehot"}),
    ("bert-bilstm", {"cell": "gru"}),
]


def configure(engine, options):
    neural = hasattr(registry.engine_class(engine).Config, "epochs")
    quick = QUICK if neural else {"iterations": "2"} if engine == "udpipe" else {}
    return registry.configure(engine, quick | options)


@pytest.fixture(scope="module")
def trained():
    return {}


@pytest.fixture
def runtime(serve):
    return Runtime(RuntimeConfig("cpu", Server(serve(servers.UDPipe2(TRAIN)), "toy")))


@pytest.fixture(params=VARIANTS, ids=lambda variant: "-".join([variant[0], *variant[1].values()]))
def variant(request):
    return request.param


@pytest.fixture
def engine(variant, trained, encoder, runtime):
    name, options = variant
    if str(variant) not in trained or name == "udpipe2":
        data = TrainingData(
            TRAIN, TAGS, runtime, hub.locate(str(encoder)), contractions={"a a": "à"}
        )
        trained[str(variant)] = registry.engine_class(name).train(data, configure(name, options))
    return trained[str(variant)]


def tags_of(engine, sentences):
    return [TAGS[index] for index in engine.predict(sentences).argmax(1)]


def test_it_learns(engine, variant):
    gold = [tag for example in HELD_OUT for tag in example.tags]
    accuracy = np.mean(np.array(tags_of(engine, [e.forms for e in HELD_OUT])) == gold)
    blind_to_context = variant[0] in ("frequency", "bertimbau")  # whose encoder is random here
    assert accuracy > (0.8 if blind_to_context else 0.95)


def test_each_word_gets_a_distribution_and_no_later_tag_shifts(engine):
    odd = [
        "_",
        "#x",
        "10 000",
        "a\u2028b",
        "\u0085",
        "\u00a0",
        "\u200b",
        "\u00ad",
        "🙂",
        "[SEP]",
        "x" * 5000,
        " ",
    ]
    sentences = [clean([form, "a", "casa", "se", "perdeu", "."]) for form in odd] + [
        ("a", "a"),
        ("que",),
    ]
    rows = engine.predict(sentences)
    assert rows.shape == (6 * len(odd) + 3, len(TAGS))
    assert np.allclose(rows.sum(1), 1, atol=1e-3) and (rows >= 0).all()
    assert {TAGS[index] for index in rows[5:-3:6].argmax(1)} == {"PUNCT"}


def test_a_very_long_sentence_is_tagged_to_its_end(engine):
    forms = tuple(form for example in TRAIN * 2 for form in example.forms)
    gold = [tag for example in TRAIN * 2 for tag in example.tags]
    right = np.array(tags_of(engine, [forms])) == gold
    assert len(forms) > 2000
    assert min(right.mean(), right[-100:].mean()) > 0.7


def test_no_sentences_give_no_rows(engine):
    assert engine.predict([]).shape == (0, len(TAGS))


def test_a_sentence_is_tagged_alike_alone_and_in_company(engine):
    shortest = min((example.forms for example in HELD_OUT), key=len)
    together = engine.predict([*(example.forms for example in HELD_OUT), shortest])
    assert np.allclose(engine.predict([shortest]), together[-len(shortest) :], atol=0.03)


def test_it_is_the_same_once_saved_and_loaded(engine, variant, runtime, tmp_path):
    engine.save(tmp_path)
    loaded = registry.engine_class(variant[0]).load(
        tmp_path, TAGS, Runtime(RuntimeConfig("cpu", runtime.config.server))
    )
    sentences = [example.forms for example in HELD_OUT]
    assert np.allclose(loaded.predict(sentences), engine.predict(sentences), atol=1e-4)
    assert not {path.suffix for path in tmp_path.rglob("*")} & {".bin", ".pt", ".pkl"}


@pytest.mark.parametrize("name", ["udpipe", "crf", "lff", "bertimbau"])
def test_training_can_be_cancelled(name, encoder):
    def cancel(done):
        raise KeyboardInterrupt

    data = TrainingData(
        toy.examples(1500),
        TAGS,
        Runtime(RuntimeConfig("cpu")),
        hub.locate(str(encoder)),
        report=cancel,
    )
    with pytest.raises(KeyboardInterrupt):
        registry.engine_class(name).train(data, registry.configure(name, {}))

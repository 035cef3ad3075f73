"""UDPipe 1's tagger, trained on UPOS alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from ufal import udpipe

from engines.errors import EngineError
from engines.packs.storage import native_path
from engines.protocol import Distributions, Forms, TrainingData, one_hot
from engines.runtime import Runtime
from engines.taggers import udpipe_trainer
from engines.text.spelling import augmented
from resources.text import tr

_UPOS_ONLY = (
    "use_lemma=0;provide_lemma=0;use_xpostag=0;provide_xpostag=0;use_feats=0;provide_feats=0"
)


@dataclass(frozen=True)
class UDPipeConfig:
    iterations: int = 8


class UDPipe:
    Config: ClassVar[type[UDPipeConfig]] = UDPipeConfig

    def __init__(self, tags: tuple[str, ...], path: Path) -> None:
        self._tags = tags
        self._bytes = path.read_bytes()
        self._model = load_model(path)

    @classmethod
    def train(cls, data: TrainingData, config: UDPipeConfig) -> Self:
        examples = augmented(data.examples, data.respell)
        rows = [(_without_spaces(example.forms), example.tags) for example in examples]
        passes = max(1, config.iterations)
        options = f"{_UPOS_ONLY};iterations={passes}"
        with udpipe_trainer.train("tagger", options, passes, rows, data.report) as model:
            return cls(data.tags, model)

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        return cls(tags, folder / "model.udpipe")

    def save(self, folder: Path) -> None:
        (folder / "model.udpipe").write_bytes(self._bytes)

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        predicted: list[str] = []
        for forms in sentences:
            sentence = udpipe.Sentence()
            error = udpipe.ProcessingError()
            for form in _without_spaces(forms):
                sentence.addWord(form)
            if not self._model.tag(sentence, udpipe.Model.DEFAULT, error):
                raise EngineError(error.message)
            words = sentence.words
            predicted += [words[index].upostag for index in range(1, len(forms) + 1)]
        return one_hot(predicted, self._tags)


def load_model(path: Path) -> Any:
    with native_path(path) as name:
        model = udpipe.Model.load(name)
    if model is None:
        raise EngineError(tr("{path}: not a UDPipe model", path=path))
    return model


def _without_spaces(forms: Forms) -> list[str]:
    """Replace the spaces within forms, which UDPipe's dictionary cannot hold."""
    return [form.replace(" ", "\N{NO-BREAK SPACE}") for form in forms]

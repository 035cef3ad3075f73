"""UDPipe 1's tagger, trained on UPOS alone."""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import psutil
from ufal import udpipe

from engines.errors import EngineError
from engines.protocol import Distributions, Forms, Lesson, certain
from engines.runtime import Runtime

_TRAINER = Path(__file__).with_name("udpipe_trainer.py")


@dataclass(frozen=True)
class UDPipeConfig:
    iterations: int = 10


class UDPipe:
    Config: ClassVar[type[UDPipeConfig]] = UDPipeConfig

    def __init__(self, tags: tuple[str, ...], path: Path) -> None:
        self._tags = tags
        self._bytes = path.read_bytes()
        self._model = udpipe.Model.load(str(path))
        if self._model is None:
            raise EngineError(f"{path}: not a UDPipe model")

    @classmethod
    def train(cls, lesson: Lesson, config: UDPipeConfig) -> Self:
        with tempfile.TemporaryDirectory() as folder:
            data, model = Path(folder, "data.json"), Path(folder, "model.udpipe")
            rows = [(_spelled(example.forms), example.tags) for example in lesson.examples]
            data.write_text(json.dumps(rows), "ascii")
            _run_trainer(data, model, max(1, config.iterations), lesson)
            return cls(lesson.tags, model)

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        return cls(tags, folder / "model.udpipe")

    def save(self, folder: Path) -> None:
        (folder / "model.udpipe").write_bytes(self._bytes)

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        predicted: list[str] = []
        for forms in sentences:
            sentence, error = udpipe.Sentence(), udpipe.ProcessingError()
            for form in _spelled(forms):
                sentence.addWord(form)
            if not self._model.tag(sentence, udpipe.Model.DEFAULT, error):
                raise EngineError(error.message)
            words = sentence.words
            predicted += [words[index].upostag for index in range(1, len(forms) + 1)]
        return certain(predicted, self._tags)


def _spelled(forms: Forms) -> list[str]:
    """UDPipe's dictionary cannot hold a form with a plain space."""
    return [form.replace(" ", "\N{NO-BREAK SPACE}") for form in forms]


def _run_trainer(data: Path, model: Path, iterations: int, lesson: Lesson) -> None:
    """Train in a process: UDPipe holds the GIL, cannot be cancelled and reports only on stderr."""
    command = [sys.executable, "-P", str(_TRAINER), str(data), str(model), str(iterations)]
    lines: list[bytes] = []
    with (
        psutil.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        listening = pool.submit(lines.extend, process.stderr)
        try:
            while wait([listening], 0.2).not_done:
                done = sum(1 for line in lines[:] if re.match(rb"Iteration \d+", line))
                lesson.report(done / iterations)
        except BaseException:
            # On Windows the interpreter is a child of its environment's launcher.
            with contextlib.suppress(psutil.NoSuchProcess):
                for member in (*process.children(), process):
                    member.kill()
            raise
    if not model.exists():
        raise EngineError(
            f"UDPipe could not train: {b''.join(lines[-1:]).decode(errors='replace')}"
        )

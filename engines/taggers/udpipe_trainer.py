"""Training UDPipe in a process, for it holds the GIL, cannot be cancelled and reports on stderr.

This file is both the caller's side, `train`, and the script that the process runs.
"""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
from ufal import udpipe

Rows = Sequence[tuple[Sequence[str], Sequence[str]]]
"""Each sentence's forms, with their UPOS for a tagger or their MISC for a tokenizer."""


@contextlib.contextmanager
def train(
    part: str, options: str, passes: int, rows: Rows, report: Callable[[float], None]
) -> Iterator[Path]:
    """Train a `tagger` or a `tokenizer`, and lend the model's file."""
    from engines.errors import EngineError
    from resources import programs
    from resources.text import tr

    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data.json")
        model = Path(folder, "model.udpipe")
        data.write_text(json.dumps(rows), "ascii")
        command = [
            *programs.command("udpipe-trainer", __file__),
            part,
            options,
            str(data),
            str(model),
        ]
        lines: list[bytes] = []
        with (
            psutil.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                creationflags=programs.NO_CONSOLE,
            ) as process,
            ThreadPoolExecutor(1) as pool,
        ):
            listening = pool.submit(lines.extend, process.stderr)
            try:
                while wait([listening], 0.2).not_done:
                    report(
                        sum(bool(re.match(rb"(Iteration|Epoch) \d", line)) for line in lines[:])
                        / passes
                    )
            except BaseException:
                # On Windows the interpreter is a child of its environment's launcher.
                with contextlib.suppress(psutil.NoSuchProcess):
                    for member in (*process.children(), process):
                        member.kill()
                raise
        if not model.exists():
            raise EngineError(
                tr(
                    "UDPipe could not train: {cause}",
                    cause=b"".join(lines[-1:]).decode(errors="replace"),
                )
            )
        yield model


def _main(part: str, options: str, data: str, model: str) -> None:
    sentences = udpipe.Sentences()
    for forms, labels in json.loads(Path(data).read_bytes()):
        sentence = udpipe.Sentence()
        for form, label in zip(forms, labels, strict=True):
            setattr(sentence.addWord(form), "upostag" if part == "tagger" else "misc", label)
        sentences.push_back(sentence)
    error = udpipe.ProcessingError()
    parts = (options if name == part else "none" for name in ("tokenizer", "tagger", "parser"))
    trained = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), *parts, error
    )
    if not trained:
        sys.exit(error.message)
    Path(model).write_bytes(trained)


if __name__ == "__main__":
    _main(*sys.argv[1:])

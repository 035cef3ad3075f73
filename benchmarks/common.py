"""What the benchmarks share."""

import argparse
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence

MAIN = Path(__file__).resolve().parents[1] / "main.py"


def unseen(data: Path) -> list[Sentence]:
    """Return text that no engine was trained or distilled on, with no sentence twice."""
    names = ("bosque/dev", "petrogold/dev", "porttinari/test")
    read = (sentence for name in names for sentence in read_file(data / f"{name}.conllu"))
    return list({tuple(sentence.forms): sentence for sentence in read}.values())


def words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.rows) for sentence in sentences)


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("data", type=Path, help="the treebanks, laid out as docs/figures.md says")
    return result


@contextmanager
def scratch() -> Iterator[Path]:
    """Yield a folder that is also Veredito's home, so that the user's defaults play no part."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VEREDITO_HOME"] = folder
        yield Path(folder)


def write(path: Path, sentences: Iterable[Sentence], blank: bool = False) -> Path:
    with path.open("wb") as stream:
        for sentence in sentences:
            cells = {(word, "UPOS"): "_" for word in range(len(sentence.rows)) if blank}
            stream.write(sentence.patched(cells))
    return path


def show(
    name: str, value: float, at_least: float | None = None, at_most: float | None = None
) -> None:
    verdict = ""
    if at_least is not None:
        verdict = f"target ≥ {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"target ≤ {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    print(f"{name:<66}{value:>10,.2f}  {verdict}", flush=True)

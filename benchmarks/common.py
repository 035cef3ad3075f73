"""What the benchmarks share."""

import argparse
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import COLUMNS, Sentence
from annotator.store.cell import Cell
from annotator.store.project import Project
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project.opening import Opened, open_paths
from annotator.workflow.tagging.preannotate import preannotate

MAIN = Path(__file__).resolve().parents[1] / "main.py"
UNSEEN = ("bosque/dev", "petrogold/dev", "porttinari/test")


def unseen(data: Path) -> list[Sentence]:
    """Return text that no engine was trained or distilled on, with no sentence twice."""
    read = (sentence for name in UNSEEN for sentence in read_file(data / f"{name}.conllu"))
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
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as stream:
        for sentence in sentences:
            columns = [column for own in COLUMNS.values() for column in own if blank]
            cells = dict.fromkeys(product(range(len(sentence.rows)), columns), "_")
            stream.write(sentence.patched(cells))
    return path


def voted_project(path: Path, layers: Sequence[str] = ("upos",)) -> Opened:
    """Open a file as a project of its own, and let the built-in pack vote on it."""
    opened = open_paths([path], Monitor())
    with Project(opened.project) as project:
        project.update_settings(layers=list(layers))
    preannotate(opened.project, opened.documents, EngineChoice(), Monitor())
    return opened


def stored_cells(project: Project, document: int) -> list[Cell]:
    pages = project.sentences.pages(document)
    return [word.upos for page in pages for words in project.words.of(page) for word in words]


def show(
    name: str, value: float, at_least: float | None = None, at_most: float | None = None
) -> None:
    verdict = ""
    if at_least is not None:
        verdict = f"target ≥ {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"target ≤ {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    print(f"{name:<66}{value:>10,.2f}  {verdict}", flush=True)

"""Reading the text on which transformers teach the light networks."""

import random
from collections.abc import Sequence
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.errors import FileError
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging import raw_text
from engines.protocol import Forms
from engines.text.forms import clean
from resources.text import tr

MAX_WORDS = 1_250_000  # more gains little, and each million takes minutes to label
_MAX_SENTENCE_WORDS = 100


def read_unlabelled(paths: Sequence[Path], language: str | None, monitor: Monitor) -> list[Forms]:
    """Return distinct sentences. Past the limit, the largest files are sampled to equal shares."""
    sources = [file for p in paths for file in (files.find([p]) if p.is_dir() else [p])]
    texts = []
    for source, _ in zip(sources, monitor.parts(tr("Reading"), len(sources)), strict=False):
        sentences = dict.fromkeys(_read(source, language))
        texts.append([forms for forms in sentences if 0 < len(forms) <= _MAX_SENTENCE_WORDS])
    texts.sort(key=lambda text: sum(map(len, text)))
    chosen = []
    room = MAX_WORDS
    for number, text in enumerate(texts):
        floor = room - room // (len(texts) - number)
        for forms in random.Random(0).sample(text, len(text)):
            if room <= floor:
                break
            chosen.append(forms)
            room -= len(forms)
    return chosen


def _read(path: Path, language: str | None) -> list[Forms]:
    """Read CoNLL-U, or a sentence a line with tabs between its words, or Portuguese plain text."""
    if path.suffix.lower() in files.SUFFIXES:
        return [clean(sentence.forms) for sentence in read_file(path)]
    lines = files.read_lines(path)
    if sum("\t" in line.strip() for line in lines) >= len(lines) / 2:
        return [clean(filter(None, line.split("\t"))) for line in lines]
    if language != "pt":
        raise FileError(path, tr("needs a sentence on each line, with tabs between its words"))
    found = raw_text.sentences(raw_text.read(path), packs.built_in(), raw_text.SplitOptions())
    return [clean(word for token in tokens for word in token.words) for tokens, _ in found]

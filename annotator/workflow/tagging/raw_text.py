"""Plain text, made into CoNLL-U by a pack's tokenizer."""

import itertools
import re
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.writer import from_tokens
from annotator.errors import FileError
from annotator.workflow.jobs.monitor import Monitor
from engines.packs.pack import Pack
from resources.text import tr

MAX_BYTES = 200_000_000
_ROW = re.compile(rb"^\d+(\t[^\t\n]*){5}|^# (sent_id|text|global\.columns) =", re.MULTILINE)


def is_raw(path: Path) -> bool:
    """Tell whether a file is plain text, and not CoNLL-U that was saved as `.txt`."""
    if not files.is_text(path):
        return False
    with path.open("rb") as stream:
        return not _ROW.search(stream.read(100_000))


def tokenize(source: Path, target: Path, pack: Pack, monitor: Monitor) -> None:
    tokenizer = pack.tokenizer()
    texts = paragraphs(source)
    report = monitor.stage(tr("Splitting {source}", source=source.name))
    numbers = itertools.count(1)
    name = files.safe_name(source.stem)
    with files.replacing(target) as stream:
        for done, paragraph in enumerate(texts):
            for index, tokens in enumerate(tokenizer.sentences(paragraph)):
                report(done / len(texts))
                comments = ["newpar"] * (index == 0) + [f"sent_id = {name}-{next(numbers)}"]
                stream.write(from_tokens(tokens, *comments).encode())


def paragraphs(path: Path) -> list[str]:
    """Return a text's paragraphs: its lines, or its blocks if it is hard-wrapped."""
    if path.stat().st_size > MAX_BYTES:
        raise FileError(
            path,
            tr(
                "plain text over the limit of {max_bytes:,} bytes; split the file",
                max_bytes=MAX_BYTES,
            ),
        )
    text = files.read_text(path)
    if "\0" in text:
        raise FileError(path, tr("not UTF-8 text"))
    lines = [" ".join(line.split()) for line in text.split("\n")]
    breaks = [
        (line, following) for line, following in itertools.pairwise(lines) if line and following
    ]
    running_on = sum(following[0].islower() and line[-1] not in ".!?" for line, following in breaks)
    if running_on > len(breaks) / 3:
        lines = [" ".join(group) for filled, group in itertools.groupby(lines, bool) if filled]
    return [line for line in lines if line]

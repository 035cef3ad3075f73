"""Plain text, made into CoNLL-U by a pack's tokenizer."""

import itertools
import re
import unicodedata
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.corpus.writer import from_tokens
from annotator.errors import FileError
from annotator.workflow.jobs.monitor import Monitor
from engines.packs.pack import Pack
from resources.text import tr

MOST_BYTES = 200_000_000
_ROW = re.compile(rb"^\d+(\t[^\t\n]*){5}|^# (sent_id|text|global\.columns) =", re.MULTILINE)


def is_raw(path: Path) -> bool:
    """CoNLL-U that was saved as `.txt` is still CoNLL-U."""
    if path.suffix.lower() != ".txt":
        return False
    with path.open("rb") as stream:
        return not _ROW.search(stream.read(100_000))


def tokenize(source: Path, target: Path, pack: Pack, monitor: Monitor) -> None:
    tokenizer, paragraphs = pack.tokenizer(), _paragraphs(source)
    report, numbers = (
        monitor.stage(tr("Splitting {source}", source=source.name)),
        itertools.count(1),
    )
    name = re.sub(r"[^\w.-]+", "_", source.stem)
    with files.replacing(target) as stream:
        for done, paragraph in enumerate(paragraphs):
            for index, tokens in enumerate(tokenizer.sentences(paragraph)):
                report(done / len(paragraphs))
                comments = ["newpar"] * (index == 0) + [f"sent_id = {name}-{next(numbers)}"]
                stream.write(from_tokens(tokens, *comments).encode())


def companion(source: Path, folder: Path, pack: Pack, monitor: Monitor) -> Path:
    """The text's CoNLL-U file in `folder`: an earlier one of the same text, or a new one."""
    letters = _letters("".join(_paragraphs(source)))
    numbered = (f"{source.stem}-{number}" for number in itertools.count(2))
    for name in itertools.chain([source.stem], numbered):
        target = folder / f"{name}.conllu"
        if not target.exists():
            tokenize(source, target, pack, monitor)
            monitor.notice(
                tr(
                    "{source} was split into sentences and words, in {target}.",
                    source=source.name,
                    target=target,
                )
            )
            break
        try:
            if _letters("".join(sentence.text() for sentence in read_file(target))) == letters:
                break
        except FileError:
            continue
    return target


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.split()))


def _paragraphs(path: Path) -> list[str]:
    """Blank lines part paragraphs. So does every line's end, unless the text is hard-wrapped."""
    if path.stat().st_size > MOST_BYTES:
        raise FileError(
            path,
            tr(
                "plain text over the limit of {most_bytes:,} bytes; split the file",
                most_bytes=MOST_BYTES,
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

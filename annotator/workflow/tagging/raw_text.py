"""Plain text, made into CoNLL-U by a pack's tokenizer."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.reader import MAX_SENTENCE_WORDS
from annotator.corpus.writer import from_tokens
from annotator.errors import FileError
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from engines.packs.pack import Pack
from engines.text import layout
from engines.text.forms import key
from engines.text.layout import Split
from engines.text.tokenizer import Token
from resources.text import tr

MAX_BYTES = 200_000_000
_PREVIEW_CHARACTERS = 100_000
_ROW = re.compile(rb"^\d+(\t[^\t\n]*){5}|^# (sent_id|text|global\.columns) =", re.MULTILINE)


class SplitOptions(NamedTuple):
    split: str = Split.AUTO
    abbreviations: Sequence[str] = ()  # besides those among the user's preferences


def is_raw(path: Path) -> bool:
    """Tell whether a file is plain text, and not CoNLL-U that was saved as `.txt`."""
    if not files.is_text(path):
        return False
    with path.open("rb") as stream:
        return not _ROW.search(stream.read(100_000))


def read(path: Path) -> str:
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
    return text


def read_start(path: Path) -> str:
    """Return enough of a text for a preview, or to tell its language."""
    return read(path)[:_PREVIEW_CHARACTERS]


def tokenize(
    source: Path, target: Path, pack: Pack, options: SplitOptions, monitor: Monitor
) -> None:
    text = read(source)
    report = monitor.stage(tr("Splitting {source}", source=source.name))
    name = files.safe_name(source.stem)
    with files.replacing(target) as stream:
        for number, (tokens, is_first) in enumerate(sentences(text, pack, options, report), 1):
            if sum(len(token.words) for token in tokens) > MAX_SENTENCE_WORDS:
                raise FileError(
                    source,
                    tr(
                        "the sentence has more than the limit of {max_sentence_words:,} words",
                        max_sentence_words=MAX_SENTENCE_WORDS,
                    ),
                )
            comments = ["newpar"] * is_first + [f"sent_id = {name}-{number}"]
            stream.write(from_tokens(tokens, *comments).encode())


def sentences(
    text: str,
    pack: Pack,
    options: SplitOptions,
    report: Callable[[float], None] = lambda done: None,
) -> Iterator[tuple[list[Token], bool]]:
    """Yield each sentence's tokens, and whether it is the first of its paragraph."""
    listed = (*options.abbreviations, *own_abbreviations())
    tokenizer = pack.tokenizer({key(entry).removesuffix(".") for entry in listed})
    lines = layout.clean_lines(text)
    paragraphs, are_sentences = layout.paragraphs(lines, Split(options.split), pack.vocabulary)
    for done, paragraph in enumerate(filter(None, paragraphs)):
        report(done / len(paragraphs))
        found = tokenizer.sentences(paragraph)
        if are_sentences:
            yield list(itertools.chain.from_iterable(found)), True
        else:
            yield from ((tokens, index == 0) for index, tokens in enumerate(found))


def own_abbreviations() -> list[str]:
    return list(preferences.get("abbreviations", []))


def save_abbreviations(abbreviations: Sequence[str]) -> None:
    if list(abbreviations) != own_abbreviations():
        preferences.put("abbreviations", list(abbreviations))

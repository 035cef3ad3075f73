"""Plain text, made into CoNLL-U by a pack's tokenizer."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.reader import MAX_SENTENCE_WORDS
from annotator.corpus.writer import from_tokens
from annotator.errors import FileError
from annotator.workflow import preferences
from annotator.workflow.jobs import process_pool
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging.voting import batches_of
from engines.packs.pack import Pack
from engines.text import layout
from engines.text.forms import key
from engines.text.layout import Split
from engines.text.tokenizer import Token, Tokenizer
from resources.text import tr

MAX_BYTES = 200_000_000
_PREVIEW_CHARACTERS = 100_000
_CHARACTERS_PER_PROCESS = 600_000  # that repay starting another
_ROW = re.compile(rb"^\d+(\t[^\t\n]*){5}|^# (sent_id|text|global\.columns) =", re.MULTILINE)

_Batch = list[tuple[bytes, int, bool]]  # each sentence's lines, words, and if it opens a paragraph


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
    paragraphs, are_sentences = paragraphs_of(text, pack, options)
    abbreviations = _abbreviations(options)
    here = partial(_as_conllu, pack.tokenizer(abbreviations), are_sentences)
    there = partial(_in_worker, pack.folder, abbreviations, are_sentences)
    batches = list(batches_of(paragraphs, lambda paragraph: paragraph.count(" ") + 1))
    workers = min(process_pool.cores(), len(text) // _CHARACTERS_PER_PROCESS) - 1
    numbers = itertools.count(1)
    with files.replacing(target) as stream, process_pool.local(workers) as pool:
        for done, batch in enumerate(pool.map(here, there, batches)):
            report(done / len(batches))
            for body, words, is_first in batch:
                if words > MAX_SENTENCE_WORDS:
                    raise FileError(
                        source,
                        tr(
                            "the sentence has more than the limit of {max_sentence_words:,} words",
                            max_sentence_words=MAX_SENTENCE_WORDS,
                        ),
                    )
                comments = "# newpar\n" * is_first + f"# sent_id = {name}-{next(numbers)}\n"
                stream.write(comments.encode() + body)


def sentences(text: str, pack: Pack, options: SplitOptions) -> Iterator[tuple[list[Token], bool]]:
    """Yield each sentence's tokens, and whether it is the first of its paragraph."""
    return _split(pack.tokenizer(_abbreviations(options)), *paragraphs_of(text, pack, options))


def paragraphs_of(text: str, pack: Pack, options: SplitOptions) -> tuple[list[str], bool]:
    """Return the paragraphs, and whether each is one sentence."""
    return layout.paragraphs(layout.clean_lines(text), Split(options.split), pack.vocabulary)


def _split(
    tokenizer: Tokenizer, paragraphs: Sequence[str], are_sentences: bool
) -> Iterator[tuple[list[Token], bool]]:
    for paragraph in filter(None, paragraphs):
        found = tokenizer.sentences(paragraph)
        if are_sentences:
            yield list(itertools.chain.from_iterable(found)), True
        else:
            yield from ((tokens, index == 0) for index, tokens in enumerate(found))


def _as_conllu(tokenizer: Tokenizer, are_sentences: bool, paragraphs: Sequence[str]) -> _Batch:
    return [
        (from_tokens(tokens).encode(), sum(len(token.words) for token in tokens), is_first)
        for tokens, is_first in _split(tokenizer, paragraphs, are_sentences)
    ]


def _in_worker(
    pack: Path, abbreviations: frozenset[str], are_sentences: bool, paragraphs: Sequence[str]
) -> _Batch:
    return _as_conllu(_tokenizer_of(pack, abbreviations), are_sentences, paragraphs)


@cache
def _tokenizer_of(pack: Path, abbreviations: frozenset[str]) -> Tokenizer:
    return Pack.open(pack).tokenizer(abbreviations)


def _abbreviations(options: SplitOptions) -> frozenset[str]:
    listed = (*options.abbreviations, *own_abbreviations())
    return frozenset(key(entry).removesuffix(".") for entry in listed)


def own_abbreviations() -> list[str]:
    return list(preferences.get("abbreviations", []))


def save_abbreviations(abbreviations: Sequence[str]) -> None:
    if list(abbreviations) != own_abbreviations():
        preferences.put("abbreviations", list(abbreviations))

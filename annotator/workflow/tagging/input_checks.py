"""Checking a file before it is tagged: its size and its oddities."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus.sentence import Sentence
from annotator.corpus.ud import UPOS
from engines.packs.pack import Pack
from engines.text.forms import SPREADSHEET_QUOTE
from engines.text.portuguese.words import unsplit_contractions
from resources.text import tr

_SAMPLE_WORDS = 20_000  # enough to tell a language


@dataclass
class InputReport:
    path: Path
    words: int = 0
    sample: Counter[str] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)


def check_input(path: Path, sentences: Iterable[Sentence], pack: Pack) -> InputReport:
    result = InputReport(path)
    valid = {None, *UPOS, *pack.manifest.tags}
    unsplit, invalid, spaced, quoted = (_Finding() for _ in range(4))
    tagged: list[tuple[str, ...]] = []
    for sentence in sentences:
        if result.words < _SAMPLE_WORDS:
            result.sample.update(sentence.forms)
            if any(sentence.tags):
                tagged.append(tuple(sentence.forms))
        result.words += len(sentence.rows)
        forms = sentence.forms
        if " " in "".join(forms):
            spaced.add(sentence, [i for i, f in enumerate(forms) if f != f.strip(" ")], "FORM")
        if SPREADSHEET_QUOTE in forms:
            quoted.add(sentence, [i for i, f in enumerate(forms) if f == SPREADSHEET_QUOTE], "FORM")
        if pack.manifest.language == "pt" and not sentence.ranges:  # else a splitter has been here
            unsplit.add(sentence, unsplit_contractions(forms), "FORM")
        invalid.add(
            sentence, [i for i, tag in enumerate(sentence.tags) if tag not in valid], "UPOS"
        )
    if unsplit.count:
        result.notices.append(
            tr(
                "{path}:{line}: {contractions} such as “{first}” not split into words. The pack "
                "expects them split (do = de + o), so tags there are less reliable. The words are "
                "kept as they are.",
                path=path,
                line=unsplit.line,
                contractions=tr("%n contraction(s)", None, unsplit.count),
                first=unsplit.first,
            )
        )
    if invalid.count:
        result.notices.append(
            tr(
                "{path}:{line}: {tags} outside the tag set, such as “{first}”.",
                path=path,
                line=invalid.line,
                tags=tr("%n invalid tag(s)", None, invalid.count),
                first=invalid.first,
            )
        )
    if spaced.count:
        result.notices.append(
            tr(
                "{path}:{line}: {forms} with a leading or trailing space, such as “{first}”. The "
                "engines ignore the space, and the file keeps it.",
                path=path,
                line=spaced.line,
                forms=tr("%n word(s)", None, spaced.count),
                first=spaced.first,
            )
        )
    if quoted.count:
        result.notices.append(
            tr(
                "{path}:{line}: {forms} with doubled quotes, as a spreadsheet saves a quotation "
                "mark. The engines read one mark, and the file keeps them all.",
                path=path,
                line=quoted.line,
                forms=tr("%n word(s)", None, quoted.count),
            )
        )
    if tagged and pack.overlap(tagged)[0] > max(2, len(tagged) / 10):
        result.notices.append(
            tr(
                "{path}: the pack was trained on sentences of this file, so it will seldom doubt "
                "their tags. An audit judges them afresh.",
                path=path,
            )
        )
    return result


@dataclass
class _Finding:
    count: int = 0
    line: int = 0
    first: str = ""

    def add(self, sentence: Sentence, words: list[int], column: str) -> None:
        if words and not self.count:
            self.line = sentence.line + sentence.row_lines[words[0]]
            self.first = sentence.column(column)[words[0]][:40]
        self.count += len(words)

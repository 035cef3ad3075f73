"""Gold CoNLL-U files, as examples to train and to score on."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from pathlib import Path

from annotator.corpus.files import read_lines
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from engines.protocol import Example
from engines.text.forms import clean, key, normalize
from engines.text.lexicon import Morphology
from resources import ud
from resources.text import tr

_DEV_SHARE = 0.1
_MIN_DEV_SHARE = 0.2  # for treebanks too small to give a vote 3,000 words otherwise
_DEV_WORDS = (3_000, 40_000)


@dataclass
class Gold:
    examples: list[Example] = field(default_factory=list)
    untagged: int = 0  # sentences left out, for lack of a tag on some word
    joined: Counter[tuple[str, str]] = field(default_factory=Counter)  # ("de o", "do")

    def read(self, path: Path) -> list[Example]:
        """Add a file's fully tagged sentences, and return them."""
        start = len(self.examples)
        has_feats = any(any(sentence.feats) for sentence in read_file(path))
        for sentence in read_file(path):
            tags = tuple(tag.strip() for tag in sentence.tags if tag)
            if len(tags) < len(sentence.rows):
                self.untagged += 1
            else:
                _check(tags, sentence, path)
                self.add(sentence, tags, has_feats)
        return self.examples[start:]

    def add(self, sentence: Sentence, tags: Sequence[str], has_feats: bool = False) -> None:
        if not tags:
            return
        self.examples.append(example_of(sentence, tags, has_feats))
        forms = self.examples[-1].forms
        self.joined.update(
            (key(" ".join(forms[span.first - 1 : span.last])), key(span.form))
            for span in sentence.ranges
            if span.last == span.first + 1
        )

    def contractions(self) -> dict[str, str]:
        """Return the pairs of words that this treebank, more often than not, writes as one."""
        forms = ([key(form) for form in example.forms] for example in self.examples)
        pairs = Counter(f"{a} {b}" for words in forms for a, b in pairwise(words))
        return {
            pair: surface
            for (pair, surface), count in sorted(self.joined.items())
            if count >= 3 and count > pairs[pair] / 2
        }


def count_words(examples: Sequence[Example]) -> int:
    return sum(len(example.forms) for example in examples)


def read_gold(paths: Sequence[Path]) -> Gold:
    gold = Gold()
    for path in paths:
        gold.read(path)
    return gold


def morphology_of(examples: Sequence[Example], dictionary: Path | None) -> Morphology:
    """Return the analyses of the examples, and of a folder of `TAG.tsv` tables."""
    analyses = Counter(
        (key(form), tag, lemma or "_", feats or "_")
        for e in examples
        for form, tag, lemma, feats in zip_longest(e.forms, e.tags, e.lemmas, e.feats)
    )
    tables = sorted(dictionary.glob("*.tsv")) if dictionary else []
    if dictionary and not tables:
        raise FileError(dictionary, tr("no TAG.tsv files here"))
    for table in tables:
        for line in read_lines(table):
            form, lemma, feats, *_ = *line.split("\t"), "_", "_"
            # Abbreviations include each adverb less its -mente, which is just an adjective.
            if "Abbr=Yes" not in feats and not form.endswith("mente"):
                analyses.setdefault((key(form), table.stem, lemma, feats), 0)
    morphology: Morphology = {}
    for (form, tag, lemma, feats), count in sorted(analyses.items()):
        morphology.setdefault(form, {}).setdefault(tag, []).append((lemma, feats, count))
    return morphology


def hold_out(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Train and dev sets. A sentence that occurs twice never lands on both sides."""
    total = count_words(examples)
    least, most = _DEV_WORDS
    wanted = min(max(total * _DEV_SHARE, min(least, total * _MIN_DEV_SHARE)), most)
    distinct = list(dict.fromkeys(example.forms for example in examples))
    random.Random(0).shuffle(distinct)
    repeats = Counter(example.forms for example in examples)
    held = set()
    words = 0
    for forms in distinct[1:]:
        if words >= wanted:
            break
        held.add(forms)
        words += len(forms) * repeats[forms]
    return [e for e in examples if e.forms not in held], [e for e in examples if e.forms in held]


def _check(tags: tuple[str, ...], sentence: Sentence, path: Path) -> None:
    for tag, line in zip(tags, sentence.row_lines, strict=True):
        if len(tag.split()) > 1:
            raise FileError(
                path, tr("the tag {tag!r} holds a space", tag=tag), sentence.line + line
            )


def example_of(sentence: Sentence, tags: Sequence[str], has_feats: bool) -> Example:
    """Return a sentence with whichever layers it has. ExtPos is left out: it follows the tree."""
    forms = clean(sentence.forms)
    lemmas = [lemma and normalize(lemma) for lemma in sentence.lemmas]
    arcs = sentence.arcs
    return Example(
        forms,
        tuple(tags),
        tuple(lemmas) if any(lemmas) else (),
        tuple(map(ud.without_ext_pos, sentence.column("FEATS"))) if has_feats else (),
        tuple(arcs) if any(arcs) else (),
    )

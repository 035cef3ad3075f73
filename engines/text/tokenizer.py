"""From running text to sentences, tokens and words: UDPipe's tokenizer, trained by us."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ufal import udpipe

from engines.packs.storage import read_json, write_json
from engines.taggers import udpipe_trainer
from engines.taggers.udpipe import load_model
from engines.text import portuguese
from engines.text.forms import key
from engines.text.lexicon import Lexicon

EPOCHS = 12
# A treebank may have no typographic marks, so the model is shown a plain one that behaves alike.
_PLAIN_MARKS = str.maketrans("“”„«»‹›—–‘’…", '"""""""""\'\'!')


class Token(NamedTuple):
    form: str
    words: tuple[str, ...]  # several for a contraction
    space_after: bool


def can_learn_from(sentences: Sequence[Sequence[Token]]) -> bool:
    """Tell whether enough tokens lack a space after them to show where tokens end."""
    return (
        sum(any(not token.space_after for token in tokens[:-1]) for tokens in sentences)
        > len(sentences) / 4
    )


def train(
    sentences: Sequence[Sequence[Token]], folder: Path, epochs: int, report: Callable[[float], None]
) -> None:
    rows = [
        (
            [t.form for t in tokens],
            ["" if t.space_after or t is tokens[-1] else "SpaceAfter=No" for t in tokens],
        )
        for tokens in sentences
    ]
    options = f"epochs={epochs};learning_rate=0.008;learning_rate_final=0.0005;dropout=0.1"
    with udpipe_trainer.train("tokenizer", options, epochs, rows, report) as model:
        (folder / "model.udpipe").write_bytes(model.read_bytes())
    readings = Counter(
        (key(t.form), tuple(map(key, t.words))) for tokens in sentences for t in tokens
    )
    usual = {form: words for (form, words), _ in reversed(readings.most_common())}
    write_json(
        folder / "splits.json", {form: words for form, words in usual.items() if len(words) > 1}
    )


class Tokenizer:
    """Portuguese tokens are split into words by rule; others as their treebank mostly did."""

    def __init__(self, folder: Path, language: str | None, lexicon: Lexicon) -> None:
        self._model = load_model(folder / "model.udpipe")
        self._splits: Mapping[str, list[str]] = read_json(folder / "splits.json")
        self._lexicon = lexicon if language == "pt" else None

    def sentences(self, paragraph: str) -> Iterator[list[Token]]:
        reader = self._model.newTokenizer(udpipe.Model.DEFAULT)
        sentence = udpipe.Sentence()
        paragraph = " ".join(unicodedata.normalize("NFC", paragraph).split())
        reader.setText(paragraph.translate(_PLAIN_MARKS) + "\n")  # its end counts as a space
        letters = iter(paragraph.replace(" ", ""))
        while reader.nextSentence(sentence):
            found = list(sentence.words)[1:]
            forms = ["".join(islice(letters, len(word.form))) for word in found]
            spaced = _mended(
                list(zip(forms, (word.getSpaceAfter() for word in found), strict=True))
            )
            forms = ["", *(form for form, _ in spaced), ""]
            yield [
                Token(form, self._split(*forms[at : at + 3]), space)
                for at, (form, space) in enumerate(spaced)
            ]

    def _split(self, before: str, form: str, after: str) -> tuple[str, ...]:
        if self._lexicon is not None:
            words = portuguese.split(before, form, after, self._lexicon)
        else:
            words = self._splits.get(key(form), [])
        if not words:
            return (form,)
        if form.isupper() and len(form) > 1:
            return tuple(word.upper() for word in words)
        return (words[0].capitalize() if form[0].isupper() else words[0], *words[1:])


def _mended(tokens: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Join `...` and `--`, and split off a full stop inside a closing quote."""
    mended: list[tuple[str, bool]] = []
    for form, space in tokens:
        last, apart = mended[-1] if mended else ("", True)
        if not apart and set(last + form) in ({"."}, {"-"}):
            mended[-1] = (last + form, space)
            continue
        if not apart and form in '"”»' and last.endswith(".") and last[:-1].isalpha():
            mended[-1:] = [(last[:-1], False), (".", False)]
        mended.append((form, space))
    return mended

"""UDPipe's tokenizer, trained on a treebank that has its text's spacing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from ufal import udpipe

from engines.packs.storage import read_json, write_json
from engines.taggers import udpipe_trainer
from engines.taggers.udpipe import load_model
from engines.text.forms import key
from engines.text.portuguese import words
from engines.text.tokenizer import Token, recased
from engines.text.vocabulary import Vocabulary

EPOCHS = 12
_Spaced = list[tuple[str, bool]]  # forms, and whether a space follows each
# A treebank may have no typographic marks, so the model is shown a plain one that behaves alike.
_PLAIN_MARKS = str.maketrans("“”„«»‹›—–‘’…", '"""""""""\'\'!')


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
    usual = {form: parts for (form, parts), _ in reversed(readings.most_common())}
    write_json(
        folder / "splits.json", {form: parts for form, parts in usual.items() if len(parts) > 1}
    )


class TrainedTokenizer:
    """Portuguese tokens are split into words by rule; others as their treebank mostly did."""

    def __init__(
        self, folder: Path, portuguese: Vocabulary | None, abbreviations: Collection[str] = ()
    ) -> None:
        self._model = load_model(folder / "model.udpipe")
        self._splits: Mapping[str, list[str]] = read_json(folder / "splits.json")
        self._portuguese = portuguese
        self._abbreviations = abbreviations

    def sentences(self, paragraph: str) -> Iterator[list[Token]]:
        for spaced in self._with_abbreviations(self._read(paragraph)):
            forms = [form for form, _ in spaced]
            yield [
                Token(form, recased(form, self._split(forms, at)), space)
                for at, (form, space) in enumerate(spaced)
            ]

    def _read(self, paragraph: str) -> Iterator[_Spaced]:
        reader = self._model.newTokenizer(udpipe.Model.DEFAULT)
        sentence = udpipe.Sentence()
        reader.setText(paragraph.translate(_PLAIN_MARKS) + "\n")  # its end counts as a space
        letters = iter(paragraph.replace(" ", ""))
        while reader.nextSentence(sentence):
            found = list(sentence.words)[1:]
            forms = ["".join(islice(letters, len(word.form))) for word in found]
            yield _mended(list(zip(forms, (word.getSpaceAfter() for word in found), strict=True)))

    def _with_abbreviations(self, sentences: Iterator[_Spaced]) -> Iterator[_Spaced]:
        """Give the user's abbreviations their full stops, which then end no sentence."""
        joined: _Spaced = []
        for sentence in sentences:
            for form, space in sentence:
                last, apart = joined[-1] if joined else ("", True)
                if form == "." and not apart and last.lower() in self._abbreviations:
                    joined[-1] = (f"{last}.", space)
                else:
                    joined.append((form, space))
            last = joined[-1][0].lower()
            if not (last.endswith(".") and last[:-1] in self._abbreviations):
                yield joined
                joined = []
        if joined:
            yield joined

    def _split(self, forms: Sequence[str], at: int) -> list[str]:
        if self._portuguese:
            return words.split(forms, at, self._portuguese)
        return self._splits.get(key(forms[at]), [])


def _mended(tokens: _Spaced) -> _Spaced:
    """Join `...` and `--`, and split off a full stop inside a closing quote."""
    mended: _Spaced = []
    for form, space in tokens:
        last, apart = mended[-1] if mended else ("", True)
        if not apart and set(last + form) in ({"."}, {"-"}):
            mended[-1] = (last + form, space)
            continue
        if not apart and form in '"”»' and last.endswith(".") and last[:-1].isalpha():
            mended[-1:] = [(last[:-1], False), (".", False)]
        mended.append((form, space))
    return mended

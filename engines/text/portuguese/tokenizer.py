"""The tokenizer of Portuguese packs."""

from collections.abc import Collection, Iterator

from engines.text.portuguese import words
from engines.text.portuguese.sentences import split_sentences
from engines.text.portuguese.tokens import tokenize
from engines.text.tokenizer import Token, recased
from engines.text.vocabulary import Vocabulary


class PortugueseTokenizer:
    def __init__(self, vocabulary: Vocabulary, abbreviations: Collection[str] = ()) -> None:
        self._vocabulary = vocabulary
        self._abbreviations = abbreviations

    def sentences(self, paragraph: str) -> Iterator[list[Token]]:
        tokens = tokenize(paragraph, self._vocabulary, self._abbreviations)
        for sentence in split_sentences(tokens, self._vocabulary):
            forms = [token.form for token in sentence]
            yield [
                Token(form, recased(form, words.split(forms, at, self._vocabulary)), space_after)
                for at, (form, space_after, _) in enumerate(sentence)
            ]

"""What choosing a tag for a word would mean: its lemma and features, and what UD would say."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from conllu.parser import parse_dict_value

from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.store.project import Project
from annotator.store.records import CHOICES, Action, Change, Decision, Run, State, Word
from annotator.workflow.tagging.voting import NOT_ASKED
from engines.packs.pack import Pack

_MOST_CANDIDATES = 6
_LEXICAL_FEATURES = ("Abbr", "ExtPos", "Foreign", "Typo")  # hold whatever the tag


class Choice(NamedTuple):
    tag: str
    probability: float | None  # the vote's
    engines: list[str]  # that voted for it
    lemma: str | None  # None where it stays as it is
    feats: str | None
    objection: str | None


class Chooser:
    def __init__(self, project: Project, pack: Pack | None, update_morphology: bool = True) -> None:
        """`pack` is None where the project's is missing; reviewing needs none."""
        self._project, self._pack = project, pack
        self.language = project.settings.get("language")
        self.update_morphology = update_morphology
        self._run = lru_cache(project.votes.run)
        self._analyses = lru_cache(2_000)(self._find_analyses)
        self._with_features: dict[int, bool] = {}
        self.tags: list[str] = project.settings.get("tags", [])

    def ballots(self, word: Word) -> dict[str, str | None]:
        """The tag of each engine that was asked, or None where it abstained."""
        cast = zip(self.engines(word), (word.ballots or "").split(), strict=True)
        return {engine: None if tag == "_" else tag for engine, tag in cast if tag != NOT_ASKED}

    def run(self, word: Word) -> Run | None:
        return self._run(word.run_id) if word.run_id else None

    def engines(self, word: Word) -> list[str]:
        run = self.run(word)
        return run.engines if run else []

    def candidates(self, word: Word, sentence: Sentence, history: list[Decision]) -> list[Choice]:
        """The tags in question, likeliest first. Their order does not change when one is chosen."""
        voted = [tag for tag in self.ballots(word).values() if tag]
        likely = [t for t, p in word.probabilities.items() if p >= 0.01 or t in voted]
        own = [tag for tag in (word.file_tag, word.chosen_tag) if tag in self.tags]
        contested = [
            d.new_tag for d in history if word.verdict == State.CONFLICT and d.action in CHOICES
        ]
        tags = dict.fromkeys(tag for tag in (word.vote_tag, *likely, *voted) if tag)
        if not tags and self._pack:  # with no vote, all that the word can be, in no telling order
            tags = dict.fromkeys(
                sorted(self._pack.morphology.get(word.key, {}).keys() - {"PROPN", "X"})
            )
        shown = dict.fromkeys([*list(tags)[:_MOST_CANDIDATES], *own, *contested])
        return [self.choice(word, sentence, tag) for tag in shown if tag]

    def choice(self, word: Word, sentence: Sentence, tag: str) -> Choice:
        lemma, feats = self._morphology(word, tag)
        engines = [engine for engine, cast in self.ballots(word).items() if cast == tag]
        probability = word.probabilities.get(tag, 0) if word.vote_tag else None
        fault = Tree(sentence, self.language).objection(word.position - 1, tag, lemma)
        return Choice(tag, probability, engines, lemma, feats, fault)

    def changes(self, words: Collection[Word], tag: str, reviewer: str) -> list[Change]:
        histories: dict[int, list[Decision]] = {word.id: [] for word in words}
        for decision in self._project.log.in_force(w.id for w in words if w.verdict or w.mark):
            histories[decision.word_id].append(decision)
        return [
            Change(
                word.id,
                _action(word, tag, histories[word.id], reviewer),
                tag,
                *self._morphology(word, tag),
            )
            for word in words
        ]

    def _morphology(self, word: Word, tag: str) -> tuple[str | None, str | None]:
        """Only a tag that replaces the file's makes the file's lemma and features stale."""
        if tag == word.chosen_tag:
            return word.chosen_lemma, word.chosen_feats
        stale = word.file_tag not in (None, tag) and not word.invalid
        if not (stale and self.update_morphology and (word.lemma, word.feats) != ("_", "_")):
            return None, None
        present = parse_dict_value(word.feats) or {}

        def fit(analysis: tuple[str, str, int]) -> tuple[int, int]:
            features = parse_dict_value(analysis[1]) or {}
            shared = features.keys() & present.keys() & {"Gender", "Number"}
            return -sum(features[name] != present[name] for name in shared), analysis[2]

        if not (analyses := self._analyses(word.key, tag)):
            return None, None
        lemma, feats, _ = max(analyses, key=fit)
        features = parse_dict_value(feats) or {}
        merged = {n: v for n, v in features.items() if n not in _LEXICAL_FEATURES}
        merged |= {n: v for n, v in present.items() if n in _LEXICAL_FEATURES}
        feats = "|".join(f"{n}={merged[n]}" for n in sorted(merged, key=str.lower)) or "_"
        keep_lemma = "_" in (word.lemma, lemma) or lemma == word.lemma
        keep_feats = feats == word.feats or (word.feats == "_" and not self._uses_features(word))
        return (None if keep_lemma else lemma), (None if keep_feats else feats)

    def _uses_features(self, word: Word) -> bool:
        """A file that has no features is not given its first."""
        if word.document_id not in self._with_features:
            page = next(self._project.documents.pages(word.document_id, 20))
            words = (other for sentence in self._project.words.of(page) for other in sentence)
            self._with_features[word.document_id] = any(other.feats != "_" for other in words)
        return self._with_features[word.document_id]

    def _find_analyses(self, key: str, tag: str) -> list[tuple[str, str, int]]:
        """The project's own conventions come before the pack's."""
        own = self._project.search.analyses(key, tag)
        return own or (self._pack.morphology.get(key, {}).get(tag, []) if self._pack else [])


def takes_a_ruling(word: Word, history: list[Decision], reviewer: str) -> bool:
    """It is in conflict, has been ruled on, or was flagged by someone else."""
    flags = (
        d for d in history if d.action in (Action.FLAG, Action.OUTDATE) and d.reviewer != reviewer
    )
    ruled = any(decision.action == Action.RULE for decision in history)
    return word.verdict == State.CONFLICT or ruled or (word.mark == State.FLAGGED and any(flags))


def _action(word: Word, tag: str, history: list[Decision], reviewer: str) -> Action:
    if takes_a_ruling(word, history, reviewer):
        return Action.RULE
    return Action.CONFIRM if tag == word.tag else Action.CORRECT

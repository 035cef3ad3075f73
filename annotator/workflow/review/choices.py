"""What choosing a value for a word would mean: what follows from it, and what UD would say."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from conllu.parser import parse_dict_value

from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.store.cell import Cell, Queued, Word
from annotator.store.project import Project
from annotator.store.records import CHOICES, Action, Change, Decision, Layer, Run, State
from annotator.store.vote import NOT_ASKED
from engines.packs.pack import Pack
from engines.registry import label
from engines.text.forms import key
from engines.text.guesser import Analyses

_MAX_CANDIDATES = 6
_PROFILE_SENTENCES = 20
_MIN_PROBABILITY = 0.01  # of a candidate that no engine voted for
_LEXICAL_FEATURES = ("Abbr", "ExtPos", "Foreign", "Typo")  # hold whatever the tag
_DERIVED_LAYERS = (Layer.LEMMA, Layer.FEATS)


class Choice(NamedTuple):
    tag: str
    probability: float | None  # the vote's
    engines: list[str]  # that voted for it
    lemma: str | None  # None where it stays as it is
    feats: str | None
    objection: str | None


class _Profile(NamedTuple):
    """What a document's first sentences show."""

    has_features: bool  # one that has none is not given any
    suits_pack: bool  # it is not in another language


class Chooser:
    def __init__(self, project: Project, pack: Pack | None, update_morphology: bool = True) -> None:
        """`pack` is None where the project's is missing; reviewing needs none."""
        settings = project.settings()
        self._project = project
        self._pack = pack
        self._is_packet = bool(settings.packet)  # its lemmas and features are derived on merging
        self._is_pack_named = settings.pack_by_name
        self._run = lru_cache(project.runs.get)
        self._analyses = lru_cache(2_000)(self._find_analyses)
        self._profile = cache(self._read_profile)
        self.language = settings.language
        self.tags = settings.tags
        self.update_morphology = update_morphology

    def ballots(self, word: Word) -> dict[str, str | None]:
        """Return the tag of each engine that was asked, or None where it abstained."""
        vote = word.upos.vote
        cast = zip(self.engines(word), vote.ballots if vote else (), strict=True)
        return {engine: tag for engine, tag in cast if tag != NOT_ASKED}

    def run(self, word: Word) -> Run | None:
        run_id = word.upos.run_id
        return self._run(run_id) if run_id else None

    def engines(self, word: Word) -> list[str]:
        """Return the labels of the engines that voted on a word."""
        run = self.run(word)
        return engine_labels(run) if run else []

    def candidates(
        self, word: Word, sentence: Sentence, history: list[Decision], blind: bool = False
    ) -> list[Choice]:
        """Return the tags in question: the likeliest first, or if `blind` in alphabetical order."""
        cell = word.upos
        tags: list[str] = []
        if vote := cell.vote:
            voted = [tag for tag in self.ballots(word).values() if tag]
            likely = [
                t for t, p in vote.probabilities.items() if p >= _MIN_PROBABILITY or t in voted
            ]
            tags = list(dict.fromkeys([vote.value, *likely, *voted]))
        elif self._pack:  # all that the word can be, in an order that gives nothing away
            tags = sorted(self._pack.morphology.get(word.key, {}).keys() - {"PROPN", "X"})
        own = [tag for tag in (cell.file_value, cell.value) if tag in self.tags]
        is_contested = cell.verdict == State.CONFLICT or cell.overridden
        chosen = [
            d.new for d in history if is_contested and d.action in CHOICES and d.layer == Layer.UPOS
        ]
        tags = [tag for tag in dict.fromkeys([*tags[:_MAX_CANDIDATES], *own, *chosen]) if tag]
        return [self.choice(word, sentence, tag) for tag in (sorted(tags) if blind else tags)]

    def choice(self, word: Word, sentence: Sentence, tag: str) -> Choice:
        derived = self.derived_values(word, tag)
        lemma = derived.get(Layer.LEMMA)
        engines = [engine for engine, cast in self.ballots(word).items() if cast == tag]
        probability = word.upos.probability(tag)
        fault = Tree(sentence, self.language).objection(word.position - 1, tag, lemma)
        return Choice(tag, probability, engines, lemma, derived.get(Layer.FEATS), fault)

    def changes(self, choices: Collection[tuple[Word, Layer, str]], reviewer: str) -> list[Change]:
        """Return the decisions that give these cells these values, with what follows from them."""
        reviewed = (
            w.id for w, _, _ in choices if any(c.verdict or c.mark for c in w.cells.values())
        )
        histories: defaultdict[int, list[Decision]] = defaultdict(list)
        for decision in self._project.log.in_force(reviewed):
            histories[decision.word_id].append(decision)
        given = {(word.id, layer) for word, layer, _ in choices}
        changes = []
        for word, layer, value in choices:
            cell = word.cell(layer)
            if needs_ruling(cell, histories[word.id], reviewer):
                action = Action.RULE
            else:
                action = Action.CONFIRM if value == (cell.value or "_") else Action.CORRECT
            changes.append(Change(word.id, action, value, layer))
            if layer == Layer.UPOS:
                changes += [
                    c for c in self._following(word, value) if (word.id, c.layer) not in given
                ]
        return changes

    def derived_values(self, word: Word, tag: str) -> dict[Layer, str]:
        """Return the lemma and features that change with a tag, unless a person chose them."""
        cell = word.upos
        if tag == cell.chosen:
            values = [word.cell(layer).chosen for layer in _DERIVED_LAYERS]
        elif cell.file_value in (None, tag) or cell.invalid:
            return {}  # only a tag that replaces the file's makes its lemma and features stale
        else:
            values = list(self._morphology(word, tag))
        pairs = zip(_DERIVED_LAYERS, values, strict=True)
        return {layer: value for layer, value in pairs if value and not word.cell(layer).verdict}

    def _following(self, word: Word, tag: str) -> Iterable[Change]:
        """Yield what comes with a tag: derived values, and accepting edits of the other cells."""
        derived = self.derived_values(word, tag)
        for layer in _DERIVED_LAYERS:
            if layer in word.cells and word.cells[layer].overridden and layer not in derived:
                yield Change(word.id, Action.ACCEPT, word.file_value(layer), layer)
        for layer, value in derived.items():
            yield Change(word.id, Action.DERIVE, value, layer)

    def _morphology(self, word: Word, tag: str) -> tuple[str | None, str | None]:
        own_lemma = word.file_lemma or "_"
        own_feats = word.file_feats or "_"
        is_bare = own_lemma == own_feats == "_"
        if self._is_packet or is_bare or not self.update_morphology:
            return None, None
        present = parse_dict_value(own_feats) or {}
        profile = self._profile(word.document_id)

        def fit(analysis: tuple[str, str, int]) -> tuple[int, int]:
            features = parse_dict_value(analysis[1]) or {}
            shared = features.keys() & present.keys() & {"Gender", "Number"}
            return -sum(features[name] != present[name] for name in shared), analysis[2]

        if not (analyses := self._analyses(word.form, tag, profile.suits_pack)):
            return None, None
        lemma, feats, _ = max(analyses, key=fit)
        features = parse_dict_value(feats) or {}
        merged = {n: v for n, v in features.items() if n not in _LEXICAL_FEATURES}
        merged |= {n: v for n, v in present.items() if n in _LEXICAL_FEATURES}
        feats = "|".join(f"{n}={merged[n]}" for n in sorted(merged, key=str.lower)) or "_"
        keep_lemma = "_" in (own_lemma, lemma) or lemma == own_lemma
        keep_feats = feats == own_feats or not (own_feats != "_" or profile.has_features)
        return (None if keep_lemma else lemma), (None if keep_feats else feats)

    def _read_profile(self, document: int) -> _Profile:
        page = self._project.sentences.between(document, 1, _PROFILE_SENTENCES)
        words = [word for sentence in self._project.words.of(page) for word in sentence]
        sample = Counter(word.form for word in words)
        suits = self._pack and (self._is_pack_named or not self._pack.detector.is_foreign(sample))
        return _Profile(any(word.file_feats for word in words), bool(suits))

    def _find_analyses(self, form: str, tag: str, from_pack: bool) -> Analyses:
        """Return the lemmas and features of a word under a tag: the project's, else the pack's."""
        own = self._project.search.analyses(key(form), tag)
        return own or (self._pack.guesser.analyses(form, tag) if self._pack and from_pack else [])


def engine_labels(run: Run) -> list[str]:
    return [label(engine, run.encoders.get(engine)) for engine in run.engines]


def without_votes(word: Word) -> Word:
    """Return a word with its tag, and nothing that tells how doubtful that is."""
    hidden: dict[str, Any] = dict.fromkeys(
        ("run_id", "encoded_vote", "encoded_original_vote", "risk", "convention")
    )
    cell = dataclasses.replace(word.upos, **hidden, queue=Queued.NO, assigned=True)
    return word._replace(cells=word.cells | {Layer.UPOS: cell})


def needs_ruling(cell: Cell, history: Sequence[Decision], reviewer: str) -> bool:
    """Tell whether the cell is in conflict, ruled on, edited outside or flagged by someone else."""
    if cell.verdict == State.CONFLICT or (cell.overridden and cell.chosen is None):
        return True
    own = [decision for decision in history if decision.layer == cell.layer]
    flaggers = (d.reviewer for d in own if d.action in (Action.FLAG, Action.EDIT))
    is_flagged = cell.mark == State.FLAGGED and any(name != reviewer for name in flaggers)
    return is_flagged or any(decision.action == Action.RULE for decision in own)

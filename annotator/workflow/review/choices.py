"""The decisions that choosing a value makes, with the lemma and features that follow a tag."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from conllu.parser import parse_dict_value

from annotator.store.cell import Cell, Queued, Word
from annotator.store.project import Project
from annotator.store.records import Action, Change, Decision, Layer, Run, State
from annotator.store.vote import NOT_ASKED
from engines.packs.pack import Pack
from engines.registry import label
from engines.text.forms import key
from engines.text.guesser import Analyses

_PROFILE_SENTENCES = 20
_LEXICAL_FEATURES = ("Abbr", "ExtPos", "Foreign", "Typo")  # hold whatever the tag
_DERIVED_LAYERS = (Layer.LEMMA, Layer.FEATS)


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

    def ballots(self, word: Word, layer: Layer = Layer.UPOS) -> dict[str, str | None]:
        """Return the value of each engine that was asked, or None where it abstained."""
        vote = word.cell(layer).vote
        cast = zip(self.engines(word, layer), vote.ballots if vote else (), strict=True)
        return {e: v for e, v in cast if (v != NOT_ASKED if layer == Layer.UPOS else v)}

    def run(self, word: Word, layer: Layer = Layer.UPOS) -> Run | None:
        run_id = word.cell(layer).run_id
        return self._run(run_id) if run_id else None

    def engines(self, word: Word, layer: Layer = Layer.UPOS) -> list[str]:
        """Return the labels of the engines that voted on a cell."""
        run = self.run(word, layer)
        return engine_labels(run) if run else []

    def possible_values(self, word: Word, layer: Layer) -> list[str]:
        """Return all that a cell without a vote can be, in an order that gives nothing away."""
        known = self._pack.morphology.get(word.key, {}) if self._pack else {}
        if layer == Layer.UPOS:
            return sorted(known.keys() - {"PROPN", "X"})
        if layer == Layer.TREE:
            return []
        analyses = [analysis for own in known.values() for analysis in own]
        if word.tag:
            suits_pack = self._profile(word.document_id).suits_pack
            analyses = self._analyses(word.form, word.tag, suits_pack)
        if layer == Layer.LEMMA:
            return sorted({lemma for lemma, _, _ in analyses} - {"_"})
        return sorted({feats for _, feats, _ in analyses})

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
    """Return a word with its values, and nothing that tells how doubtful they are."""
    hidden: dict[str, Any] = dict.fromkeys(
        ("run_id", "encoded_vote", "encoded_original_vote", "risk", "convention")
    )
    hidden |= {"queue": Queued.NO, "assigned": True, "constrained": False}
    return word._replace(cells={layer: replace(word.cell(layer), **hidden) for layer in Layer})


def needs_ruling(cell: Cell, history: Sequence[Decision], reviewer: str) -> bool:
    """Tell whether the cell is in conflict, ruled on, edited outside or flagged by someone else."""
    if cell.verdict == State.CONFLICT or (cell.overridden and cell.chosen is None):
        return True
    own = [decision for decision in history if decision.layer == cell.layer]
    flaggers = (d.reviewer for d in own if d.action in (Action.FLAG, Action.EDIT))
    is_flagged = cell.mark == State.FLAGGED and any(name != reviewer for name in flaggers)
    return is_flagged or any(decision.action == Action.RULE for decision in own)

"""The values that are offered for a cell, with who voted for each and what it would change."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.store import arcs
from annotator.store.cell import Cell, Word
from annotator.store.records import CHOICES, Decision, Layer, State
from annotator.workflow.review import tree_edits
from annotator.workflow.review.choices import Chooser
from resources import ud
from resources.text import tr

_MAX_CANDIDATES = 6
_MIN_PROBABILITY = 0.01  # of a candidate that no engine voted for


class Choice(NamedTuple):
    value: str
    title: str  # the value as a person reads it
    probability: float | None  # the vote's
    engines: list[str]  # that voted for it
    people: list[str]  # who chose it, if the cell is contested
    changes: list[str]  # to other cells
    objection: str | None


class Candidates:
    """Of one sentence's cells. `sentence` has just the arcs that a file or a person gave."""

    def __init__(self, chooser: Chooser, sentence: Sentence, words: Sequence[Word]) -> None:
        self._chooser = chooser
        self._words = words
        self._tree = Tree(sentence, chooser.language)

    def of(self, word: Word, layer: Layer, history: list[Decision], blind: bool) -> list[Choice]:
        """Return people's disputed choices, then the likeliest; if `blind`, alphabetically."""
        cell = word.cell(layer)
        people = _disputed(cell, history)
        offered = self._voted(word, layer) or self._chooser.possible_values(word, layer)
        own = (cell.file_value, cell.value)
        values = dict.fromkeys([*people, *offered[:_MAX_CANDIDATES], *own])
        choices = [
            self.choice(word, layer, value)._replace(people=people.get(value, []))
            for value in values
            if value and self._can_be_chosen(layer, value)
        ]
        return sorted(choices, key=lambda choice: choice.title) if blind else choices

    def choice(self, word: Word, layer: Layer, value: str) -> Choice:
        ballots = self._chooser.ballots(word, layer).items()
        engines = [engine for engine, cast in ballots if cast == value]
        changes, objection = self._consequences(word, layer, value)
        title = title_of(layer, value, self._words)
        probability = word.cell(layer).probability(value)
        return Choice(value, title, probability, engines, [], changes, objection)

    def _voted(self, word: Word, layer: Layer) -> list[str]:
        if not (vote := word.cell(layer).vote):
            return []
        cast = [value for value in self._chooser.ballots(word, layer).values() if value]
        likely = [v for v, p in vote.probabilities.items() if p >= _MIN_PROBABILITY or v in cast]
        if layer != Layer.UPOS:  # its ballots were cast before any decision on the sentence
            return list(dict.fromkeys([vote.value, *likely, *[*vote.probabilities][:2]]))
        return list(dict.fromkeys([vote.value, *likely, *cast]))

    def _can_be_chosen(self, layer: Layer, value: str) -> bool:
        if layer == Layer.TREE:
            return arcs.decode(value, tree_edits.ids_of(self._words)) is not None
        return layer != Layer.UPOS or value in self._chooser.tags

    def _consequences(self, word: Word, layer: Layer, value: str) -> tuple[list[str], str | None]:
        index = word.position - 1
        if layer == Layer.UPOS:
            derived = self._chooser.derived_values(word, value)
            changes = [_describe(other, new) for other, new in derived.items()]
            return changes, self._tree.objection(index, value, derived.get(Layer.LEMMA))
        if layer == Layer.LEMMA and word.tag == "AUX":
            return [], self._tree.objection(index, "AUX", value)
        if layer == Layer.TREE and (arc := arcs.decode(value, tree_edits.ids_of(self._words))):
            try:
                displaced = tree_edits.displaced(self._words, word.position, arc)
            except tree_edits.TreeError as error:
                return [], str(error)
            changes = [
                tr("“{form}” is attached anew", form=self._words[position - 1].form[:40])
                for position in displaced
            ]
            tag = word.upos.chosen or word.upos.kept_file_value
            if tag and "ExtPos" not in word.feats and not ud.allows_tag(arc[1], tag):
                return changes, tr("UD forbids {tag} under {relation}", tag=tag, relation=arc[1])
            return changes, None
        return [], None


def title_of(layer: Layer, value: str, words: Sequence[Word]) -> str:
    """Return a value as a person reads it. `words` are its sentence's."""
    if layer == Layer.FEATS:
        return tr("no features") if value == "_" else value.replace("|", " ")
    if layer != Layer.TREE:
        return value
    head, relation = arcs.decode(value, tree_edits.ids_of(words)) or (0, arcs.relation_of(value))
    if not head:
        return relation
    form = words[head - 1].form[:30]
    return tr("{relation} of “{form}” ({head})", relation=relation, form=form, head=head)


def _describe(layer: Layer, value: str) -> str:
    if layer == Layer.LEMMA:
        return tr("lemma → {lemma}", lemma=value)
    features = tr("none") if value == "_" else value.replace("|", " ")
    return tr("features → {features}", features=features)


def _disputed(cell: Cell, history: list[Decision]) -> dict[str, list[str]]:
    """Return who last chose each value, if reviewers or an outside edit disagree on the cell."""
    people: dict[str, list[str]] = {}
    if cell.verdict == State.CONFLICT or cell.overridden:
        own = (d for d in history if d.action in CHOICES and d.layer == cell.layer)
        for reviewer, value in {decision.reviewer: decision.new for decision in own}.items():
            people.setdefault(value or "", []).append(reviewer)
    return people

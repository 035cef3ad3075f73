"""The current word, and all that is shown with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.corpus.reader import parse_sentence
from annotator.corpus.sentence import Sentence
from annotator.store.cell import Cell, Word
from annotator.store.project import Project
from annotator.store.records import Decision, Layer
from annotator.store.repositories.problems import Problem
from annotator.workflow.project.versions import parse, with_values
from annotator.workflow.review.candidates import Candidates, Choice
from annotator.workflow.review.choices import Chooser, needs_ruling, without_votes


@dataclass(frozen=True)
class Focus:
    word: Word
    layer: Layer
    path: Path
    sentence: Sentence  # with the arcs that a file or a person gave, and no others
    words: list[Word]
    before: Sentence | None
    after: Sentence | None
    candidates: list[Choice]
    engines: list[str]
    ballots: dict[str, str | None]  # of those that were asked
    history: list[Decision]
    needs_ruling: bool
    offered: Candidates
    problems: list[Problem]  # of the sentence

    @property
    def cell(self) -> Cell:
        return self.word.cell(self.layer)


def focus_on(
    project: Project,
    chooser: Chooser,
    word: Word,
    layer: Layer,
    path: Path,
    reviewer: str,
    first: Sequence[str],
    *,
    hides_votes: bool,
    with_problems: bool,
) -> Focus | None:
    """Return None if the word is no longer in its file. Candidates begin with `first`."""
    number = word.number or 0
    near = project.sentences.between(word.document_id, number - 1, number + 1)
    parsed = {stored.number: parse(stored) for stored in near}
    if number not in parsed:
        return None
    [words] = project.words.of([stored for stored in near if stored.number == number])
    history = project.log.in_force([word.id])
    if hides_votes:
        words = [without_votes(other) for other in words]
        word = without_votes(word)
    sentence = _with_given_arcs(parsed[number], words)
    offered = Candidates(chooser, sentence, words)
    candidates = offered.of(word, layer, history, hides_votes)
    own = {choice.value: choice for choice in candidates}
    held = [own.get(value) or offered.choice(word, layer, value) for value in first]
    return Focus(
        word,
        layer,
        path,
        sentence,
        words,
        parsed.get(number - 1),
        parsed.get(number + 1),
        [*held, *(choice for choice in candidates if choice.value not in first)],
        chooser.engines(word, layer),
        chooser.ballots(word, layer),
        history,
        needs_ruling(word.cell(layer), history, reviewer),
        offered,
        project.problems.of(word.sentence_id) if with_problems else [],
    )


def _with_given_arcs(sentence: Sentence, words: Sequence[Word]) -> Sentence:
    cells = enumerate(word.cells.get(Layer.TREE) for word in words)
    given = {index: cell.chosen or cell.kept_file_value for index, cell in cells if cell}
    raw = with_values(sentence, {Layer.TREE: given}, [word.uid for word in words])
    return sentence if raw == sentence.raw else parse_sentence(raw, sentence.columns)

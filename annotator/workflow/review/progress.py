"""How far the review has come, and its log as a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from annotator.corpus import files
from annotator.errors import FileError
from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import CHOICES, Action, Decision, Layer, State
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.review.choices import Chooser
from resources.text import tr

_PAGE = 5_000
_CSV_HEAD = (
    *("time", "reviewer", "step", "file", "sentence", "word", "form", "action"),
    *("old_tag", "new_tag", "old_lemma", "new_lemma", "old_feats", "new_feats", "note"),
    *("old_arc", "new_arc"),
)


@dataclass(frozen=True)
class Progress:
    by_file: dict[str, tuple[int, int]]  # reviewed, left
    by_word: dict[str, tuple[int, int]]
    corrections: Counter[str]  # "PRON → SCONJ"
    agreement: dict[str, float]  # of each engine, and the vote, with the reviewers
    by_hour: list[tuple[str, int]]


def progress(path: Path, ids: Sequence[int], monitor: Monitor) -> Progress:
    monitor.progress(tr("Counting"), 0)
    with access.connect(path) as project:
        by_file = {
            project.name_of(d.path): (
                d.totals.confirmed + d.totals.corrected,
                d.totals.queued,
            )
            for d in project.documents.by_id(ids)
        }
        wanted = set(ids)
        decided = [word for word in project.words.decided() if word.document_id in wanted]
        reviewed = Counter(word.key for word in decided)
        left = Counter(project.queue.left_by_word(ids))
        chooser = Chooser(project, None)
        asked: Counter[str] = Counter()
        agreed: Counter[str] = Counter()
        for word in decided:
            vote = word.upos.vote_value
            cast = chooser.ballots(word) | ({"vote": vote} if vote else {})
            asked.update(cast.keys())
            agreed.update(engine for engine, tag in cast.items() if tag == word.tag)
        first: dict[int, str | None] = {}
        corrected = (word.id for word in decided if word.upos.verdict == State.CORRECTED)
        for decision in project.log.in_force(corrected):
            if decision.action in CHOICES and decision.layer == Layer.UPOS:
                first.setdefault(decision.word_id, decision.old)
        return Progress(
            by_file,
            {word: (reviewed[word], left[word]) for word, _ in (reviewed + left).most_common()},
            Counter(f"{first[w.id] or '_'} → {w.tag}" for w in decided if w.id in first),
            {engine: agreed[engine] / count for engine, count in asked.items()},
            project.log.choices_by_hour(),
        )


def export_log(path: Path, output: Path, monitor: Monitor) -> int:
    """Write the whole log as CSV, a row for each word of each step, and return how many."""
    with access.connect(path) as project:
        if output.resolve() in {document.path.resolve() for document in project.documents.all()}:
            raise FileError(output, tr("belongs to the project; choose another name"))
        names = project.documents.paths()
        steps = project.log.steps()
        replaced = names.keys() - {document.id for document in project.documents.all()}
        count = 0
        with files.replacing(output) as stream:
            # Excel needs the byte-order mark.
            text = io.TextIOWrapper(stream, "utf-8-sig", "backslashreplace", newline="")
            table = csv.writer(text)
            table.writerow(_CSV_HEAD)
            logged = _log_with_words(project, monitor.stage(tr("Writing the log")))
            for (step, word), group in groupby(logged, lambda pair: (pair[0].step_id, pair[1])):
                rows = [decision for decision, _ in group]
                if word.document_id in replaced:
                    continue  # its decisions were copied to the document that continues it
                by_layer = {r.layer: (r.old, r.new) for r in rows if r.action != Action.REVISE}
                values = [value for layer in Layer for value in by_layer.get(layer, (None, None))]
                if Layer.TREE in by_layer:
                    ids = arcs.ids_by_uid(
                        project.sentences.uids([word.sentence_id])[word.sentence_id]
                    )
                    values[-2:] = (arcs.readable(value, ids) for value in values[-2:])
                place = [names[word.document_id], word.number, word.position, word.form]
                start = [rows[0].at, rows[0].reviewer, steps[step].reverses or step]
                table.writerow(
                    map(
                        files.escape_formula,
                        [*start, *place, rows[0].action, *values[:-2], rows[0].note, *values[-2:]],
                    )
                )
                count += 1
            text.detach()
        return count


def _log_with_words(
    project: Project, report: Callable[[float], None]
) -> Iterator[tuple[Decision, Word]]:
    total = project.log.count()
    for start in range(1, total + 1, _PAGE):
        report(start / total)
        page = project.log.between(start, start + _PAGE - 1)
        words = project.words.by_id(decision.word_id for decision in page)
        yield from ((decision, words[decision.word_id]) for decision in page)

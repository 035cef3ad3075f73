"""How far the review has come, and its log as a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.corpus import files
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import CHOICES, Decision, State
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.review.choices import Chooser
from resources.text import tr

_PAGE = 5_000
_LOGGED = Decision._fields[Decision._fields.index("action") :]


@dataclass(frozen=True)
class Progress:
    by_file: dict[str, tuple[int, int]]  # reviewed, left
    by_word: dict[str, tuple[int, int]]
    corrections: Counter[str]  # "PRON → SCONJ"
    agreement: dict[str, float]  # of each engine, and the vote, with the reviewers
    by_hour: list[tuple[str, int]]


def progress(path: Path, ids: Sequence[int], monitor: Monitor) -> Progress:
    monitor.progress(tr("Counting"), 0)
    with Project(path) as project:
        by_file = {
            project.database.portable(d.path): (t.confirmed + t.corrected, t.queued_ambiguous)
            for d in project.documents.all()
            if d.id in ids and (t := d.totals)
        }
        decided = [word for word in project.words.decided() if word.document_id in ids]
        reviewed, left = (
            Counter(w.key for w in decided),
            Counter(project.statistics.left_by_word(ids)),
        )
        chooser = Chooser(project, None)
        asked: Counter[str] = Counter()
        agreed: Counter[str] = Counter()
        for word in decided:
            cast = chooser.ballots(word) | ({"vote": word.vote_tag} if word.vote_tag else {})
            asked.update(cast.keys())
            agreed.update(engine for engine, tag in cast.items() if tag == word.chosen_tag)
        first: dict[int, str | None] = {}
        for decision in project.log.in_force(w.id for w in decided if w.verdict == State.CORRECTED):
            if decision.action in CHOICES:
                first.setdefault(decision.word_id, decision.old_tag)
        return Progress(
            by_file,
            {word: (reviewed[word], left[word]) for word, _ in (reviewed + left).most_common()},
            Counter(f"{first[w.id] or '_'} → {w.chosen_tag}" for w in decided if w.id in first),
            {engine: agreed[engine] / count for engine, count in asked.items()},
            project.statistics.choices_by_hour(),
        )


def export_log(path: Path, output: Path, monitor: Monitor) -> int:
    """Write the whole log as CSV, and return its number of rows."""
    with Project(path) as project:
        names = {d.id: d.path for d in project.documents.all()}
        if output.resolve() in names.values():
            raise FileError(output, tr("belongs to the project; choose another name"))
        total, report = project.log.count(), monitor.stage(tr("Writing the log"))
        with files.replacing(output) as stream:
            # Excel needs the byte-order mark.
            text = io.TextIOWrapper(stream, "utf-8-sig", "backslashreplace", newline="")
            table = csv.writer(text)
            table.writerow(
                ["time", "reviewer", "step", "file", "sentence", "word", "form", *_LOGGED]
            )
            for start in range(1, total + 1, _PAGE):
                report(start / total)
                page = project.log.between(start, start + _PAGE - 1)
                words = project.words.by_id([decision.word_id for decision in page])
                for d in page:
                    word = words[d.word_id]
                    file = project.database.portable(names[word.document_id])
                    row = [d.at, d.reviewer, d.step_id, file, word.number, word.position, word.form]
                    table.writerow(map(_inert, [*row, *(getattr(d, name) for name in _LOGGED)]))
            text.detach()
        return total


def _inert(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a word such as `=1+1`."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value

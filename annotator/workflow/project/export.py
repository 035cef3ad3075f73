"""Writing reviewed CoNLL-U: the documents' own bytes, with the decided and filled cells patched."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import Document, State, Totals
from annotator.workflow.jobs import process_pool
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.patching import Patched, patch, patch_apart
from annotator.workflow.project.sources import catch_up
from annotator.workflow.review.estimate import errors_left
from resources.text import counted, tr

_WORDS_PER_PROCESS = 150_000  # that repay starting another
_MOST_PROCESSES = 4


class TreeEdit(NamedTuple):
    """A word whose new tag UD does not allow where the word is in its tree."""

    word_id: int
    place: str  # FILE:LINE, in the export
    form: str
    fault: str

    def __str__(self) -> str:
        return f"{self.place}: {self.form}: {self.fault}"


@dataclass
class Summary:
    files: list[Path] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    totals: Totals = field(default_factory=Totals)
    errors_left: str = ""
    tree_edits: list[TreeEdit] = field(default_factory=list)

    def lines(self) -> list[str]:
        counts, totals = self.counts, self.totals
        lines = [
            tr("{confirmed:,} confirmed", confirmed=counts[State.CONFIRMED]),
            tr("{corrected:,} corrected", corrected=counts[State.CORRECTED]),
            tr("{machine:,} machine-tagged", machine=counts["machine"]),
            tr("{file:,} kept the tag they came with", file=counts["file"]),
            tr(
                "{queued_ambiguous:,} still queued, and {queued_other:,} more among the other "
                "words",
                queued_ambiguous=totals.queued_ambiguous,
                queued_other=totals.queued_other,
            ),
        ]
        if counts["untagged"]:
            lines.append(
                tr(
                    "{untagged:,} still without a tag: pre-annotate to fill them",
                    untagged=counts["untagged"],
                )
            )
        if totals.conflicts:
            conflicts = counted(totals.conflicts, tr("open conflict|open conflicts"))
            lines.append(
                tr("{conflicts}, written with the tags they had before review", conflicts=conflicts)
            )
        if self.errors_left:
            lines.append(self.errors_left)
        return lines


def export(path: Path, ids: Sequence[int] | None, output: Path, monitor: Monitor) -> Summary:
    """`output` is a file for one document, and a folder otherwise. `ids` None means all."""
    with Project(path) as project:
        documents = [d for d in project.documents.all() if ids is None or d.id in ids]
        if project.settings.get("packet"):
            raise FileError(
                path, tr("is a packet: send it back to be merged, and export from the project")
            )
        if not documents:
            raise FileError(path, tr("the project has no documents"))
        targets = destinations(documents, output)
        _refuse_to_lose_work(project, documents, targets, catch_up(project, documents, monitor))
        ids = [document.id for document in documents]
        project.documents.check(d for d in project.documents.all() if d.id in ids)
        totals = project.documents.totals(ids)
        summary = Summary(targets, Counter(), totals, errors_left(project, ids, totals))
        report, total = monitor.stage(tr("Exporting")), max(1, summary.totals.words)
        processes = min(process_pool.cores(), _MOST_PROCESSES, total // _WORDS_PER_PROCESS)
        pages = (page for id_ in ids for page in project.documents.pages(id_))
        with process_pool.local(processes - 1) as pool:
            patched = pool.map(partial(patch, project), partial(patch_apart, path), pages)
            by_document = groupby(patched, attrgetter("document"))
            for (document, parts), target in zip(by_document, targets, strict=True):
                _write(
                    project, document, parts, target, summary, lambda words: report(words / total)
                )
        return summary


def destinations(documents: Sequence[Document], output: Path) -> list[Path]:
    if len(documents) == 1 and not output.is_dir():
        return [output.resolve()]
    if output.is_file():
        raise FileError(output, tr("is a file, but several documents need a folder"))
    return files.mirror([document.path for document in documents], output.resolve())


def _refuse_to_lose_work(
    project: Project, documents: list[Document], targets: list[Path], changed: list[Path]
) -> None:
    owners = {document.path: document.id for document in project.documents.all()}
    exported: dict[Path, set[str]] = {}
    for earlier in project.exports.all():
        exported.setdefault(earlier.path, set()).add(earlier.digest)
    for document, target in zip(documents, targets, strict=True):
        if target == project.path:
            cause = tr("is the project itself")
        elif target in changed:
            cause = tr(
                "has changed since it was imported. Check the new version, then export again"
            )
        elif owners.get(target, document.id) != document.id:
            cause = tr("is the source of another document of this project")
        elif (
            target in exported
            and target not in owners
            and target.is_file()
            and files.digest(target) not in exported[target]
        ):
            cause = tr(
                "was edited after it was exported. Open it to keep those edits, or pick a new name"
            )
        else:
            continue
        raise FileError(target, tr("{cause}. Nothing was written.", cause=cause))


def _write(
    project: Project,
    document: int,
    parts: Iterable[Patched],
    target: Path,
    summary: Summary,
    report: Callable[[int], None],
) -> None:
    digest, line = hashlib.sha256(), 1
    ids: array[int] = array("q")
    tags: list[str] = []
    with files.replacing(target) as stream:
        for part in parts:
            report(summary.counts.total())
            stream.write(part.raw)
            digest.update(part.raw)
            summary.counts += part.origins
            ids.extend(part.new_ids)
            tags += part.new_tags
            summary.tree_edits += [
                TreeEdit(word, f"{target}:{line + offset}", form, fault)
                for word, offset, form, fault in part.faults
            ]
            line += part.raw.count(b"\n")
        # Recorded before the file appears, so that there is never an export that is not known.
        project.exports.record(document, target, digest.hexdigest(), ids, tags)

"""Writing reviewed CoNLL-U: the documents' own bytes, with the decided and filled cells patched."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.rules import Tree
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import SETTLED, Document, Outcome, State, Totals
from annotator.workflow.documents import parse
from annotator.workflow.estimate import errors_left
from annotator.workflow.monitor import Monitor, counted
from annotator.workflow.opening import catch_up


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
            f"{counts[State.CONFIRMED]:,} confirmed",
            f"{counts[State.CORRECTED]:,} corrected",
            f"{counts['machine']:,} machine-tagged",
            f"{counts['file']:,} kept the tag they came with",
            f"{totals.queued_ambiguous:,} still queued, and {totals.queued_other:,} more among "
            "the other words",
        ]
        if counts["untagged"]:
            lines.append(f"{counts['untagged']:,} still without a tag: pre-annotate to fill them")
        if totals.conflicts:
            conflicts = counted(totals.conflicts, "open conflict")
            lines.append(f"{conflicts}, written with the tags they had before review")
        if self.errors_left:
            lines.append(self.errors_left)
        return lines


def export(path: Path, ids: Sequence[int] | None, output: Path, monitor: Monitor) -> Summary:
    """`output` is a file for one document, and a folder otherwise. `ids` None means all."""
    with Project(path) as project:
        documents = [d for d in project.documents.all() if ids is None or d.id in ids]
        if project.settings.get("packet"):
            raise FileError(
                path, "is a packet: send it back to be merged, and export from the project"
            )
        if not documents:
            raise FileError(path, "the project has no documents")
        targets = destinations(documents, output)
        _refuse_to_lose_work(project, documents, targets, catch_up(project, documents, monitor))
        ids = [document.id for document in documents]
        summary = Summary(
            targets, Counter(), project.documents.totals(ids), errors_left(project, ids)
        )
        report, total = monitor.stage("Exporting"), max(1, summary.totals.words)
        for document, target in zip(documents, targets, strict=True):
            _write(
                project, document, target, summary, lambda: report(summary.counts.total() / total)
            )
        return summary


def destinations(documents: Sequence[Document], output: Path) -> list[Path]:
    if len(documents) == 1 and not output.is_dir():
        return [output.resolve()]
    if output.is_file():
        raise FileError(output, "is a file, but several documents need a folder")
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
            cause = "is the project itself"
        elif target in changed:
            cause = "has changed since it was imported. Check the new version, then export again"
        elif owners.get(target, document.id) != document.id:
            cause = "is the source of another document of this project"
        elif (
            target in exported
            and target not in owners
            and target.is_file()
            and files.digest(target) not in exported[target]
        ):
            cause = (
                "was edited after it was exported. Open it to keep those edits, or pick a new name"
            )
        else:
            continue
        raise FileError(target, f"{cause}. Nothing was written.")


def _write(
    project: Project, document: Document, target: Path, summary: Summary, report: Callable[[], None]
) -> None:
    digest, line, language = hashlib.sha256(), 1, project.settings.get("language")
    written: dict[int, str] = {}
    with files.replacing(target) as stream:
        for page in project.documents.pages(document.id):
            report()
            for stored, words in zip(page, project.words.outcomes(page), strict=True):
                sentence = parse(stored)
                raw = sentence.patched(_cells(sentence, words))
                stream.write(raw)
                digest.update(raw)
                summary.counts.update(map(_origin, words))
                new = {i: w for i, w in enumerate(words) if w.tag and w.tag != w.file_tag}
                written.update((word.id, word.tag or "") for word in new.values())
                for index, fault in _new_faults(sentence, new, language):
                    place = f"{target}:{line + sentence.row_lines[index]}"
                    edit = TreeEdit(new[index].id, place, sentence.forms[index], fault)
                    summary.tree_edits.append(edit)
                line += raw.count(b"\n")
        # Recorded before the file appears, so that there is never an export that is not known.
        project.exports.record(document.id, target, digest.hexdigest(), written)


def _cells(sentence: Sentence, words: list[Outcome]) -> dict[tuple[int, str], str]:
    cells = {
        (index, "UPOS"): word.tag or "_"
        for index, (word, cell) in enumerate(zip(words, sentence.tags, strict=True))
        if word.tag != cell
    }
    for name, values in (("LEMMA", [w.lemma for w in words]), ("FEATS", [w.feats for w in words])):
        present = sentence.column(name)
        if name in sentence.columns and values != present:
            cells |= {(i, name): value for i, value in enumerate(values) if value != present[i]}
    return cells


def _new_faults(
    sentence: Sentence, new: dict[int, Outcome], language: str | None
) -> Iterator[tuple[int, str]]:
    """A word that UD objected to as it came is no news."""
    if new and set(sentence.column("DEPREL")) != {"_"}:
        tree = Tree(sentence, language)
        for index, word in new.items():
            fault = tree.objection(index, word.tag or "", word.lemma)
            if fault and not (word.file_tag and tree.objection(index, word.file_tag)):
                yield index, fault


def _origin(word: Outcome) -> str:
    if word.verdict and word.verdict in SETTLED:
        return word.verdict
    if word.file_tag and not word.retagged:
        return "file"
    return "machine" if word.tag else "untagged"

"""Merging what comes back to a project: packets, and copies of the project."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.errors import FileError, ProjectError
from annotator.store import arcs
from annotator.store.database import now
from annotator.store.project import Project
from annotator.store.records import CHOICES, REVERSALS, Action, Decision, Layer, Step
from annotator.store.repositories.packets import Packet, SentWord
from annotator.store.settings import PacketInfo
from annotator.workflow import packs
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.importing import DocumentImporter
from annotator.workflow.project.merge import merging
from annotator.workflow.project.merge.document_merge import DocumentMerge, LogExtract, with_uids
from annotator.workflow.project.sync import sources
from annotator.workflow.review.choices import Chooser
from resources.text import tr

_ANNOTATORS_ACTIONS = {
    Action.CONFIRM,
    Action.CORRECT,
    Action.DERIVE,
    Action.SKIP,
    Action.FLAG,
    *REVERSALS,
}


class MergeReport(NamedTuple):
    merged: list[str]  # a line for each file, then what is left to do
    refused: list[str]


def merge(path: Path, others: Sequence[Path], monitor: Monitor) -> MergeReport:
    """Merge packets and copies, which are only read. A bad one stops no other."""
    report = MergeReport([], [])
    with access.connect(path) as project:
        access.refuse_packet(project)
        sources.synchronize(project, monitor)
        for file, _ in zip(others, monitor.parts(tr("Merging"), len(others)), strict=False):
            try:
                report.merged.append(_merge_file(project, file, monitor))
            except EXPECTED_ERRORS as error:
                if isinstance(error, ProjectError) and error.path == project.path:
                    raise
                report.refused.append(describe(error))
        ids = [document.id for document in project.documents.all()]
        if report.merged:
            conflicts = sum(project.documents.totals(ids, layer).conflicts for layer in Layer)
            report.merged.append(
                tr(
                    "{conflicts} to adjudicate",
                    conflicts=tr("%n conflict(s)", None, conflicts),
                )
            )
        if unplaced := project.words.unplaced(ids):
            report.merged.append(
                tr(
                    "{words} no longer in the files: see Unplaced",
                    words=tr("%n reviewed word(s)", None, len(unplaced)),
                )
            )
    return report


def _merge_file(project: Project, file: Path, monitor: Monitor) -> str:
    if file.resolve() == project.path:
        raise FileError(file, tr("is the project itself"))
    ids = [document.id for document in project.documents.all()]
    overridden = project.documents.totals(ids).overridden
    with access.reading(file, project.folder) as source:
        theirs = source.settings()
        if theirs.packet:
            name = theirs.packet.annotator
            count = _merge_packet(project, source, theirs.packet)
        elif file.suffix == access.PACKET_SUFFIX:
            raise FileError(file, tr("is a project, not a packet"))
        elif set(theirs.lineage) & set(project.settings().lineage):
            name = file.name
            same_files = file.resolve().parent == project.path.parent
            count = merging.merge_project(project, source, monitor, same_files)
            sources.synchronize(project, monitor)
        else:
            raise FileError(file, tr("is another project, and not a copy of this one"))
    line = f"{name}: " + tr("%n new decision(s)", None, count)
    if (flagged := project.documents.totals(ids).overridden - overridden) > 0:
        words = tr("%n word(s)", None, flagged)
        line += "; " + tr("{words} edited in the file meanwhile, now flagged", words=words)
    return line


def _merge_packet(project: Project, packet: Project, info: PacketInfo) -> int:
    """Append a packet's new decisions as if they had been made in the project."""
    with project.transaction(), packet.database.reading():
        log = merging.SourceLog(packet)
        if info.uid not in project.packets.all():
            _register(project, packet, info)
        record = project.packets.all()[info.uid]
        sent = project.packets.words(info.uid)
        rows = sorted((row for some in log.rows.values() for row in some), key=lambda row: row.id)
        uids = {w.id: w.uid for w in packet.words.by_id(row.word_id for row in rows).values()}
        chooser = Chooser(project, packs.pack_if_present(project))
        if not all(
            uids[row.word_id] in sent and _is_allowed(row, record, chooser.tags) for row in rows
        ):
            raise FileError(
                packet.path, tr("the packet is damaged: one of its decisions is invalid")
            )
        as_sent = {sent[uid].word_id: sent[uid].file_values for uid in uids.values()}
        words = project.words.by_id(as_sent)
        own_uids = (
            _uids_in_project(project, sent) if any(r.layer == Layer.TREE for r in rows) else {}
        )
        by_document: defaultdict[int, list[Decision]] = defaultdict(list)
        for row in _without_derived(rows, log.steps):
            word = words[sent[uids[row.word_id]].word_id]
            moved = with_uids(row, own_uids)._replace(word_id=word.id, origin=word.uid)
            by_document[word.document_id].append(moved)
        extract = LogExtract(log.steps)
        for document, own in by_document.items():
            extract.add(project, document, own)
        explicit = {(row.step_id, row.word_id, row.layer) for row in extract.rows}
        new = extract.rows
        extract.rows = []
        for row in new:
            word = words[row.word_id]
            if row.action in CHOICES and record.blind:  # only here is its earlier value known
                before = word.cell(Layer(row.layer)).unreviewed_value
                row = row._replace(
                    old=before, action=Action.CONFIRM if row.new == before else Action.CORRECT
                )
            extract.rows.append(row)
            if row.action in CHOICES and row.layer == Layer.UPOS:
                extract.rows += [
                    row._replace(
                        layer=layer, action=Action.DERIVE, old=word.value(layer), new=value
                    )
                    for layer, value in chooser.derived_values(word, row.new or "").items()
                    if (row.step_id, word.id, layer) not in explicit
                ]
        extract.edits = {
            (word, layer): words[word].file_value(Layer(layer))
            for word, values in as_sent.items()
            for layer, value in values.items()
            if words[word].file_value(Layer(layer))
            != (arcs.translated(value, own_uids) if value and layer == Layer.TREE else value)
        }
        return extract.append_to(project)


def _uids_in_project(project: Project, sent: Mapping[int, SentWord]) -> dict[int, int]:
    words = project.words.by_id(word.word_id for word in sent.values())
    return {uid: words[word.word_id].uid for uid, word in sent.items()}


def _is_allowed(row: Decision, packet: Packet, tags: Collection[str]) -> bool:
    is_tag = row.action in CHOICES and row.layer == Layer.UPOS
    is_arc = row.action in CHOICES and row.layer == Layer.TREE
    return (
        (not is_arc or re.fullmatch(r"[0-9]+ \S+", row.new or "") is not None)
        and row.reviewer == packet.annotator
        and row.action in _ANNOTATORS_ACTIONS
        and (row.new in tags or not is_tag)
    )


def _without_derived(rows: list[Decision], steps: Mapping[int, Step]) -> list[Decision]:
    """Leave out what a version 1 packet derived, for it lacked the project's pack and files."""
    derived = {(row.step_id, row.word_id, row.layer) for row in rows if row.action == Action.DERIVE}
    return [
        row
        for row in rows
        if (steps[row.step_id].reverses or row.step_id, row.word_id, row.layer) not in derived
    ]


def _register(project: Project, packet: Project, info: PacketInfo) -> None:
    """Record a packet that was handed out by a copy of the project, or after its last backup."""
    if info.project not in project.settings().lineage:
        raise FileError(packet.path, tr("this packet was handed out from another project"))
    by_uid = project.documents.ids_by_uid()
    by_path = {document.path: document.id for document in project.documents.all()}
    importer = DocumentImporter(project)
    sent = {}
    for document in packet.documents.all():
        into = by_uid.get(document.uid) or by_path.get(document.path)
        if into is None:
            name = project.name_of(document.path)
            raise FileError(
                packet.path, tr("holds words of {name}; open that file first", name=name)
            )
        pages = packet.sentences.pages(document.id)
        words = [word for page in pages for some in packet.words.of(page) for word in some]
        placing = DocumentMerge(packet, document, project, into, importer, {})
        placing.run([word.id for word in words])
        for word in words:
            values = {} if info.blind else {str(layer): word.file_value(layer) for layer in Layer}
            assigned = [layer for layer, cell in word.cells.items() if cell.assigned]
            sent[word.uid] = SentWord(placing.word_ids[word.id], values, assigned)
    project.packets.add(Packet(info.uid, now(), info.annotator, info.blind), sent)

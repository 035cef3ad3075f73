"""Merging projects: a copy, a backup and an inner project are all logs of the same files."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from pathlib import Path

from annotator.corpus import files
from annotator.errors import FileError
from annotator.store import log_union
from annotator.store.project import Project
from annotator.store.records import Decision, Document, NewSentence
from annotator.store.repositories.exports import Export, ExportStatus
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, locks
from annotator.workflow.project.importing import DocumentImporter
from annotator.workflow.project.merge.document_merge import DocumentMerge, LogExtract, copy_of
from annotator.workflow.project.sync import renames, sources
from annotator.workflow.review import conventions
from resources.text import tr


class SourceLog:
    """A source's whole log, checked, with its rows and its packets' words by document."""

    def __init__(self, source: Project) -> None:
        self.steps = source.log.steps()
        rows = source.log.between(1, source.log.count())
        in_packets = source.packets.word_ids()
        documents = source.words.documents_of({row.word_id for row in rows} | in_packets)
        if not log_union.is_valid(self.steps, rows) or any(
            r.word_id not in documents for r in rows
        ):
            raise source.database.damaged()
        self.rows: defaultdict[int, list[Decision]] = defaultdict(list)
        for row in rows:
            self.rows[documents[row.word_id]].append(row)
        self.word_ids: defaultdict[int, set[int]] = defaultdict(set)
        for word, document in documents.items():
            self.word_ids[document].add(word)


def merge_project(
    target: Project,
    source: Project,
    monitor: Monitor,
    same_files: bool = True,
    candidates: Collection[Path] = (),
) -> int:
    """Add all of the source's work that the target lacks, and return how many decisions that was.

    The target must be up to date with its files. `same_files` is False for a copy that worked on
    files of its own. `candidates` are files to which a document may have moved.
    """
    with source.database.reading(), target.transaction():
        log = SourceLog(source)
        extract = LogExtract(log.steps)
        _merge_settings(target, source)
        importer = DocumentImporter(target)
        run_ids = _merge_runs(target, source)
        known_exports = {export.uid for export in target.exports.all()}
        new_exports: defaultdict[int, list[Export]] = defaultdict(list)
        for export in source.exports.all():
            if export.uid not in known_exports:
                new_exports[export.document_id].append(export)
        word_ids: dict[int, int] = {}
        counterparts = _counterparts(target, source, candidates)
        parts = monitor.parts(tr("Merging"), len(counterparts))
        for (document, path, into), _ in zip(counterparts, parts, strict=False):
            exports = new_exports[document.id]
            knows_the_file = False
            if into is None:
                into = _copy_document(target, source, document, path, importer)
                exports = [export for export in exports if export.id != document.export_id]
            else:
                knows_the_file = _wrote_the_file(
                    document, exports, target.documents.get(into), same_files
                )
            merge = DocumentMerge(source, document, target, into, importer, run_ids)
            merge.run(log.word_ids[document.id], exports, knows_the_file)
            merge.extract(log.rows[document.id], extract)
            word_ids |= merge.word_ids
        _merge_packets(target, source, word_ids)
        references = {document.path for document in target.documents.all(reference=True)}
        for document in source.documents.all(reference=True):
            if document.path not in references:
                _copy_document(target, source, document, document.path, importer)
        _merge_conventions(target, source)
        return extract.append_to(target)


def merge_inner_project(
    target: Project, path: Path, monitor: Monitor, candidates: Collection[Path] = ()
) -> None:
    """Merge a project whose folder is the target's or below it, and set its file aside."""
    with locks.exclusive(path):
        with access.reading(path) as source:
            access.refuse_packet(source)
            packs_differ = (
                packs.folder_of(source) != packs.folder_of(target) and target.settings().pack
            )
            merge_project(target, source, monitor, candidates=candidates)
        sources.synchronize(target, monitor, candidates)
        if not access.is_writable(path):
            return
        aside = path.with_name(f"{path.name}.merged-{datetime.now():%Y%m%d-%H%M%S}")
        aside = path.rename(next(name for name in files.numbered_names(aside) if not name.exists()))
    notice = tr(
        "{path} was merged into this project, and set aside as {name}.", path=path, name=aside.name
    )
    if packs_differ:
        notice += " " + tr("It used another pack than this project does.")
    monitor.notice(notice)


def carry_over(
    target: Project, into: int, source: Project, path: Path, export: Export | None = None
) -> int:
    """Copy the work on the source's document or export at `path` to another file's document.

    Within one project, a document whose file is gone is replaced by the one that continues it.
    Returns the number of decisions.
    """
    with target.transaction(), source.database.reading():
        if export:
            document = source.documents.get(export.document_id)
        else:
            document, export = _known_at(source, path)
        replaces = source is target and not document.path.exists()
        log = SourceLog(source)
        extract = LogExtract(log.steps)
        exports = [e for e in source.exports.all() if replaces and e.document_id == document.id]
        run_ids = _merge_runs(target, source)
        merge = DocumentMerge(source, document, target, into, DocumentImporter(target), run_ids)
        merge.run(
            log.word_ids[document.id],
            exports,
            True,
            export.id if export else None,
            keep_unplaced=replaces,
        )
        merge.extract(log.rows[document.id], extract)
        count = extract.append_to(target)
        if replaces:
            target.packets.redirect(merge.word_ids)
            target.sentences.remove_all(document.id)
            target.documents.replace(document.id, into)
        totals = target.documents.get(into).totals
        target.documents.update(into, vote_due=0 < totals.voted < totals.words)
        return count


def salvage_log(target: Project, source: Project) -> int:
    """Append what can be placed of a damaged project's log, reading none of its other tables."""
    extract = LogExtract(source.log.steps())
    rows = source.log.between(1, source.log.count())
    if not log_union.is_valid(extract.steps, rows):
        raise source.database.damaged()
    ids = target.words.ids_by_uid({row.origin for row in rows})
    documents = target.words.documents_of(ids.values())
    by_document: defaultdict[int, dict[object, Decision]] = defaultdict(dict)
    for row in rows:
        if word := ids.get(row.origin):
            key = row.step_id, word, row.layer, row.overrides
            by_document[documents[word]].setdefault(key, row._replace(word_id=word))
    for document, own in by_document.items():
        extract.add(target, document, list(own.values()))
    return extract.append_to(target)


def _known_at(source: Project, path: Path) -> tuple[Document, Export | None]:
    documents = {document.id: document for document in source.documents.all()}
    for document in documents.values():
        if document.path == path:
            return document, None
    for export in reversed(source.exports.all()):
        if export.path == path and export.document_id in documents:
            return documents[
                export.document_id
            ], None if export.status == ExportStatus.SUPERSEDED else export
    raise FileError(source.path, tr("no longer has {path}", path=path))


def _counterparts(
    target: Project, source: Project, candidates: Collection[Path]
) -> list[tuple[Document, Path, int | None]]:
    """Return each source document with its file's present path, and the target's document."""
    documents = source.documents.all()
    digests = {document.path: renames.digest_or_none(document.path) for document in documents}
    own = target.documents.all()
    moved = renames.find_renames(source, documents, digests, [*candidates, *(d.path for d in own)])
    by_path = {document.path: document.id for document in own}
    # Two inner projects may be copies of one another, so there only the path tells.
    by_uid = target.documents.ids_by_uid() if source.folder == target.folder else {}
    found = []
    for document in documents:
        path = _within(target.folder, document) or moved.get(document.id, document.path)
        found.append((document, path, by_uid.get(document.uid) or by_path.get(path)))
    return found


def _within(folder: Path, document: Document) -> Path | None:
    """Find a file that version 1 stored by its whole path, in a folder since renamed or copied."""
    if not document.path.is_relative_to(folder):
        parts = document.path.parts
        for start in range(1, len(parts)):
            path = folder.joinpath(*parts[start:])
            if renames.digest_or_none(path) == document.base_digest:
                return path
    return None


def _wrote_the_file(
    document: Document, exports: Iterable[Export], into: Document, same_files: bool
) -> bool:
    """Tell whether the target may have read bytes that the source wrote, without knowing it."""
    written = {export.digest for export in exports if export.path == document.path}
    return bool(written) and (same_files or into.digest in {document.base_digest, *written})


def _copy_document(
    target: Project, source: Project, document: Document, path: Path, importer: DocumentImporter
) -> int:
    """Copy a document's sentences, words and base, under the same uids."""
    uid = None if target.documents.has(document.uid) else document.uid
    into = target.documents.begin(path, document.reference, uid)
    digest = hashlib.sha256()
    for page in source.sentences.pages(document.id, 1_000):
        new = [
            NewSentence(
                s.number,
                s.columns,
                s.raw,
                [copy_of(w, importer) for w in words],
                [w.uid for w in words],
            )
            for s, words in zip(page, source.words.of(page), strict=True)
        ]
        target.sentences.add(into, new, importer.tags)
        digest.update(b"".join(stored.raw for stored in page))
    is_explained = path.is_file() or source.revisions.all(document.id)  # a file would correct it
    if digest.hexdigest() != document.digest and not is_explained:
        raise source.database.damaged()
    kept = {
        name: getattr(document, name)
        for name in ("vote_due", "text_path", "text_digest", "text_options", "edited")
    }
    target.documents.update(into, digest=digest.hexdigest(), **kept)
    if document.export_id:
        base = source.exports.get(document.export_id)
        base = base._replace(document_id=into, path=path, status=ExportStatus.PENDING)
        encoded = source.exports.encoded_values(document.export_id)
        sources.confirm_export(target, target.exports.add(base, encoded))
    return into


def _merge_runs(target: Project, source: Project) -> dict[int, int]:
    known = {repr(run): id_ for id_, run in target.runs.all().items()}
    return {
        id_: known.get(repr(run)) or target.runs.add(run) for id_, run in source.runs.all().items()
    }


def _merge_packets(target: Project, source: Project, word_ids: dict[int, int]) -> None:
    known = target.packets.all()
    for uid, packet in source.packets.all().items():
        if uid not in known:
            words = source.packets.words(uid).items()
            sent = {key: w._replace(word_id=word_ids[w.word_id]) for key, w in words}
            target.packets.add(packet, sent)


def _merge_conventions(target: Project, source: Project) -> None:
    """Keep the later answer to each convention."""
    ours = target.conventions.all()
    for name, theirs in source.conventions.all().items():
        times = [datetime.fromisoformat(c.at) for c in (ours.get(name), theirs) if c]
        if name not in ours or times[0] < times[1]:
            keys = (
                _united(theirs.keys, ours[name].keys)
                if name in ours and ours[name].answer == theirs.answer
                else theirs.keys
            )
            target.conventions.save(theirs._replace(keys=keys))
    conventions.apply(target, Monitor())


def _merge_settings(target: Project, source: Project) -> None:
    """Unite the lineages and word lists. The target keeps its pack, if it has one."""
    ours = target.settings()
    theirs = source.settings()
    if ours.pack is None:
        pack = packs.folder_of(source)
        target.update_settings(
            pack=target.name_of(pack) if pack else theirs.pack,
            pack_by_name=theirs.pack_by_name,
            language=theirs.language,
            ambiguous_only=theirs.ambiguous_only,
            order=theirs.order,
        )
        target.set_tags(theirs.tags)
        target.set_ambiguous(theirs.ambiguous)
    added = {*ours.words_added, *theirs.words_added} - {*ours.words_removed}
    removed = {*ours.words_removed, *theirs.words_removed} - added
    target.set_ambiguous({*target.settings().ambiguous, *added} - removed)
    target.update_settings(
        lineage=_united(ours.lineage, theirs.lineage),
        layers=_united(ours.layers, theirs.layers),
        rules=theirs.rules | ours.rules,
        words_added=sorted(added),
        words_removed=sorted(removed),
    )


def _united(one: Sequence[str], other: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*one, *other]))

"""How far each document of a project has come."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from annotator.store.records import SETTLED, State
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.sync import sources


class DocumentStatus(NamedTuple):
    """Counts of words."""

    file: str
    words: int
    decided: int  # with a person's choice in force, in any layer
    flagged: int
    unplaced: int
    conflicts: int
    queued: int


def status(path: Path, monitor: Monitor) -> list[DocumentStatus]:
    with access.connect(path) as project:
        sources.synchronize(project, monitor)
        documents = project.documents.all()
        decided = project.words.count_by_document(SETTLED)
        flagged = project.words.count_by_document([State.FLAGGED])
        conflicts = project.words.count_by_document([State.CONFLICT])
        unplaced = Counter(w.document_id for w in project.words.unplaced([d.id for d in documents]))
        return [
            DocumentStatus(
                project.name_of(d.path),
                d.totals.words,
                decided[d.id],
                flagged[d.id],
                unplaced[d.id],
                conflicts[d.id],
                d.totals.queued,
            )
            for d in documents
        ]

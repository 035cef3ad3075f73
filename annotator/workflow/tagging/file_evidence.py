"""Weighing the risks of a project's existing tags by the consistency of their files."""

from collections.abc import Sequence
from itertools import batched

from annotator.store.project import Project
from annotator.store.records import Document, Layer
from annotator.workflow.jobs.monitor import Monitor
from engines.voting.consistency import MIN_RISK, Consistency
from resources.text import tr

_SENTENCES_PER_READ = 200
_WORDS_PER_TRANSACTION = 300


def weigh(project: Project, documents: Sequence[Document], monitor: Monitor) -> None:
    """Store the odds that each document's other tags give to its doubtful ones."""
    report = monitor.stage(tr("Weighing the files' own tags"))
    for done, document in enumerate(documents):
        consistency = Consistency()
        doubtful = []
        for page in project.sentences.pages(document.id, _SENTENCES_PER_READ):
            report(done / len(documents))
            for use in project.cells.with_file_values(Layer.UPOS, [s.id for s in page]):
                consistency.add(use.key, use.vote_value, use.vote_risk, use.file_value)
                if use.file_odds or use.file_risk >= MIN_RISK:
                    doubtful.append(use)
        odds = {
            use.word_id: now
            for use in doubtful
            if (now := consistency.odds(use.key, use.vote_value, use.file_value))
            != (use.file_odds or 1)
        }
        for some in batched(odds, _WORDS_PER_TRANSACTION):
            report(done / len(documents))
            with project.cells.editing(Layer.UPOS, some) as cells:
                for word, cell in cells.items():
                    cell.set_file_odds(odds[word])

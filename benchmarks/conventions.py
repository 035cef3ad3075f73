"""How far keeping a treebank's conventions shortens its queue."""

from annotator.corpus.reader import read_file
from annotator.store.repositories.conventions import Answer
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.review import conventions
from benchmarks.common import parser, scratch, show, voted_project, write

_ANSWERS = 20


def main() -> None:
    data = parser(__doc__).parse_args().data
    with scratch() as folder:
        source = write(folder / "bosque/dev.conllu", read_file(data / "bosque/dev.conllu"))
        opened = voted_project(source)
        with access.connect(opened.project) as project:
            before = project.documents.totals(opened.documents).queued
            patterns = conventions.find(opened.project, opened.documents, Monitor())[:_ANSWERS]
            for pattern in patterns:
                conventions.record(project, pattern.convention, Answer.KEPT, "gold", Monitor())
            after = project.documents.totals(opened.documents).queued
    show("Bosque's queue", before)
    show("conventions kept", len(patterns), at_most=_ANSWERS)
    show("the queue after that", after, at_most=before / 2)


if __name__ == "__main__":
    main()

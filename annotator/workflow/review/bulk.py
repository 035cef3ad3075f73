"""Steps that act on every word of a kind: retagging, and settling outside edits."""

from collections.abc import Callable, Collection

from annotator.store.project import Project
from annotator.store.records import Action, Change, Layer

Step = Callable[[Project, Collection[int]], list[Change]]
"""Returns the changes of one undo step on some documents."""


def retagging(project: Project, documents: Collection[int]) -> list[Change]:
    """Return the changes that let the vote replace the file's tags on the unreviewed words."""
    return [Change(word, Action.RETAG, tag) for word, tag in project.words.retaggable(documents)]


def reinstating(project: Project, documents: Collection[int]) -> list[Change]:
    """Return the changes that put back the decisions which outside edits have overridden."""
    history = project.log.in_force(word.id for word in project.words.overridden(documents))
    cells = dict.fromkeys((d.word_id, Layer(d.layer)) for d in history if d.action == Action.EDIT)
    return [Change(word, Action.REINSTATE, None, layer) for word, layer in cells]


def accepting(project: Project, documents: Collection[int]) -> list[Change]:
    """Return the changes that keep those outside edits, and clear their flags."""
    return [
        Change(word.id, Action.ACCEPT, cell.file_value, Layer(layer))
        for word in project.words.overridden(documents)
        for layer, cell in word.cells.items()
        if cell.overridden
    ]


def count_words(changes: Collection[Change]) -> int:
    return len({change.word_id for change in changes})

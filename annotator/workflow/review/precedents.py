"""How the same word is annotated elsewhere, in the most similar places."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import Layer
from annotator.store.repositories.search import Neighbours, Source
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.importing import DocumentImporter
from annotator.workflow.training.treebank import Treebank
from resources.text import tr

MAX_COMPARED = 1_000  # of each kind
_READ_AT_ONCE = 100
_MAX_KNOWN = 30_000
_FILE_PENALTY = 1.5  # a tag that nobody has checked counts as from a less similar place
_NEARNESS = (1, 3, 3, 1)  # of the two words before and the two after


class Precedents(NamedTuple):
    similar: dict[int, Source]  # by word id, the most similar first
    tallies: dict[
        Source, Counter[str]
    ]  # the values, or relations, of all the uses that were compared
    is_partial: bool  # there may be more uses


def precedents(
    project: Project,
    word: Word,
    known: dict[int, Neighbours],
    limit: int = 8,
    layer: Layer = Layer.UPOS,
) -> Iterator[Precedents | None]:
    """Find the uses whose neighbours' forms, endings and tags are most alike, for each tag.

    A word's uses lie all over the file. So it yields None between short reads, and the result
    last; and `known` is the caller's to keep between calls.
    """
    search = project.search
    given: dict[int, tuple[Source, str]] = {}
    uses = [use for use in search.uses(word.key, MAX_COMPARED, layer) if use != word.id]
    if len(known) > _MAX_KNOWN:
        known.clear()
    known |= search.neighbours([word.id])
    for start in range(0, len(uses), _READ_AT_ONCE):
        some = search.given_values(uses[start : start + _READ_AT_ONCE], layer)
        if layer == Layer.TREE:
            some = {use: (source, arcs.relation_of(arc)) for use, (source, arc) in some.items()}
        if new := [use for use in some if use not in known]:
            known |= search.neighbours(new)
        given |= some
        yield None

    def distance(use: int) -> tuple[float, int]:
        penalty = _FILE_PENALTY * (given[use][0] == Source.FILE)
        return penalty - _similarity(known[word.id], known[use]), use

    ranked = sorted(given, key=distance)
    commonest = [tag for tag, _ in Counter(given[use][1] for use in ranked).most_common(3)]
    best = [next(use for use in ranked if given[use][1] == tag) for tag in commonest]
    best += [use for use in ranked[:limit] if use not in best][: limit - len(best)]
    tallies = {s: Counter(tag for source, tag in given.values() if source == s) for s in Source}
    yield Precedents(
        {use: given[use][0] for use in sorted(best, key=distance)},
        {source: tally for source, tally in tallies.items() if tally},
        len(uses) + 1 >= MAX_COMPARED,
    )


def _similarity(one: Neighbours, other: Neighbours) -> float:
    score = 0.0
    for weight, a, b, tag_a, tag_b in zip(
        _NEARNESS, one.keys, other.keys, one.tags, other.tags, strict=True
    ):
        same_ending = a is not None and b is not None and a[-2:] == b[-2:]
        score += weight * ((a == b) + (tag_a == tag_b) + 0.3 * same_ending)
    return score


def add_porttinari(path: Path, treebank: Treebank, monitor: Monitor) -> None:
    """Download Porttinari, once for all projects, and add it as a reference."""
    folder = preferences.home() / "references"
    add_references(path, treebank.download(folder, monitor), monitor)


def add_references(path: Path, gold: Sequence[Path], monitor: Monitor) -> None:
    """Import gold files as references, replacing any that have the same path."""
    with access.connect(path) as project:
        earlier = {document.path: document.id for document in project.documents.all(reference=True)}
        importer = DocumentImporter(project)
        try:
            for file in files.find(gold):
                importer.add(
                    file.resolve(),
                    monitor.stage(tr("Reading {file}", file=file.name)),
                    reference=True,
                )
                if file.resolve() in earlier:
                    project.documents.remove(earlier[file.resolve()])
        finally:
            project.documents.discard_unfinished()

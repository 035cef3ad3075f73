"""How the same word was decided before, in the most similar places."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.repositories.search import Neighbours
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.importing import DocumentImporter
from resources.text import tr

_MAX_COMPARED = 2_000
_READ_AT_ONCE = 100
_MAX_KNOWN = 30_000
_NEARNESS = (1, 3, 3, 1)  # of the two words before and the two after


class Precedents(NamedTuple):
    similar: list[int]  # word ids, the most similar first
    tally: Counter[str]  # the tags of all the uses that were compared


def precedents(
    project: Project, word: Word, known: dict[int, Neighbours], most: int = 8
) -> Iterator[Precedents | None]:
    """Find the uses whose neighbours' forms, endings and tags are most alike, for each tag.

    A word's uses lie all over the file. So it yields None between short reads, and the result
    last; and `known` is the caller's to keep between calls.
    """
    search = project.search
    tags: dict[int, str] = {}
    uses = [use for use in search.uses(word.key, _MAX_COMPARED) if use != word.id]
    if len(known) > _MAX_KNOWN:
        known.clear()
    known |= search.neighbours([word.id])
    for start in range(0, len(uses), _READ_AT_ONCE):
        some = search.settled_tags(uses[start : start + _READ_AT_ONCE])
        if new := [use for use in some if use not in known]:
            known |= search.neighbours(new)
        tags |= some
        yield None
    ranked = sorted(tags, key=lambda use: (-_similarity(known[word.id], known[use]), use))
    tally = Counter(map(tags.__getitem__, ranked))
    best_of_tag = [next(u for u in ranked if tags[u] == tag) for tag, _ in tally.most_common(3)]
    others = [use for use in ranked[:most] if use not in best_of_tag][: most - len(best_of_tag)]
    yield Precedents(sorted(best_of_tag + others, key=ranked.index), tally)


def _similarity(one: Neighbours, other: Neighbours) -> float:
    score = 0.0
    for weight, a, b, tag_a, tag_b in zip(
        _NEARNESS, one.keys, other.keys, one.tags, other.tags, strict=True
    ):
        same_ending = a is not None and b is not None and a[-2:] == b[-2:]
        score += weight * ((a == b) + (tag_a == tag_b) + 0.3 * same_ending)
    return score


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

"""Handing a queue out in packets, and merging them when they come back."""

import dataclasses
import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus.writer import from_tokens
from annotator.errors import FileError, VereditoError
from annotator.store import merging, packets
from annotator.store.project import Project
from annotator.store.queue import QueueFilter
from annotator.store.records import SETTLED, StoredSentence, Word
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.importing import parse
from annotator.workflow.project.locate import PACKET_SUFFIX
from annotator.workflow.project.sources import catch_up
from resources.text import counted, tr


@dataclass(frozen=True)
class HandOut:
    annotators: Sequence[str]
    folder: Path
    queue: QueueFilter = field(default_factory=QueueFilter)  # all documents, if it names none
    by_word: bool = False  # else by file
    overlap: float = 0.2  # the share of the words that more than one person gets
    readers: int = 2  # how many get each of those
    blind: bool = False


def hand_out(path: Path, request: HandOut, monitor: Monitor) -> dict[Path, int]:
    """Write a packet for each annotator, and return how many words each has to decide."""
    targets = _targets(request)
    with Project(path) as project:
        documents = project.documents.all()
        catch_up(project, documents, monitor)
        wanted = dataclasses.replace(
            request.queue, documents=request.queue.documents or [d.id for d in documents]
        )
        ids = [item.word_id for item in project.queue.items(wanted) if item.state not in SETTLED]
        if len(ids) < len(targets):
            raise VereditoError(
                tr(
                    "The queue has {words} left. Has it been pre-annotated?",
                    words=counted(len(ids), tr("word|words")),
                )
            )
        shares = _shares(list(project.words.by_id(ids).values()), request)
        request.folder.mkdir(parents=True, exist_ok=True)
        report, partials = (
            monitor.stage(tr("Writing packets")),
            [t.with_name(f".{t.name}.partial") for t in targets],
        )
        try:
            for done, (name, partial, share) in enumerate(
                zip(request.annotators, partials, shares, strict=True)
            ):
                report(done / len(targets))
                partial.unlink(missing_ok=True)
                with Project(partial, create=True) as packet:
                    packets.fill(
                        packet.database,
                        project.database,
                        name,
                        share,
                        _bare if request.blind else None,
                    )
            for partial, target in zip(partials, targets, strict=True):
                partial.rename(target)
        finally:
            for partial in partials:
                partial.unlink(missing_ok=True)
    return dict(zip(targets, map(len, shares), strict=True))


def merge(path: Path, returned: Sequence[Path], monitor: Monitor) -> tuple[list[str], list[str]]:
    """What was merged and what was refused, a line each. A bad packet stops no other."""
    merged, refused = [], []
    with Project(path) as project:
        documents = project.documents.all()
        catch_up(project, documents, monitor)
        report = monitor.stage(tr("Merging"))
        for done, file in enumerate(returned):
            report(done / len(returned))
            try:
                with Project(file) as packet:
                    result = merging.merge(
                        project.database, packet.database, project.settings.get("tags")
                    )
            except EXPECTED_ERRORS as error:
                refused.append(describe(error))
                continue
            edited = "; " + tr(
                "{words} edited in the file meanwhile, now flagged",
                words=counted(result.outdated, tr("word|words")),
            )
            merged.append(
                f"{result.annotator}: "
                + counted(result.decisions, tr("new decision|new decisions"))
                + edited * bool(result.outdated)
            )
        ids = [document.id for document in documents]
        if merged:
            merged.append(
                tr(
                    "{conflicts} to adjudicate",
                    conflicts=counted(
                        project.documents.totals(ids).conflicts, tr("conflict|conflicts")
                    ),
                )
            )
        if unplaced := project.words.unplaced(ids):
            merged.append(
                tr(
                    "{words} no longer in the files: see Unplaced",
                    words=counted(len(unplaced), tr("reviewed word|reviewed words")),
                )
            )
    return merged, refused


def _targets(request: HandOut) -> list[Path]:
    names = [re.sub(r"[^\w.-]+", "_", name) for name in request.annotators]
    if not names or len({name.lower() for name in names}) < len(names):
        raise VereditoError(tr("Name each annotator, and no two alike."))
    if not 0 <= request.overlap <= 1 or request.readers < 2:
        raise VereditoError(tr("The overlap is from 0 to 100%, and is read by two people or more."))
    targets = [request.folder / f"{name}{PACKET_SUFFIX}" for name in names]
    for target in targets:
        if target.exists():
            raise FileError(
                target, tr("is already there, and may hold someone's work; choose another folder")
            )
    return targets


def _shares(words: list[Word], request: HandOut) -> list[list[int]]:
    """A file or word goes whole to one person, unless it is more than a fair share."""
    people = len(request.annotators)
    groups: dict[object, list[int]] = {}
    for word in sorted(words, key=lambda word: (word.document_id, word.number or 0, word.position)):
        groups.setdefault(word.key if request.by_word else word.document_id, []).append(word.id)
    fair, parts = math.ceil(len(words) / people), []
    for group in groups.values():
        cuts = math.ceil(len(group) / fair) if len(groups) > 1 else people
        parts += [group[len(group) * n // cuts : len(group) * (n + 1) // cuts] for n in range(cuts)]
    shares: list[list[int]] = [[] for _ in range(people)]
    for part in sorted(parts, key=len, reverse=True):
        min(shares, key=len).extend(part)
    owned = [(word, owner) for owner, share in enumerate(shares) for word in share]
    chance = random.Random(0)
    for shared, owner in chance.sample(owned, round(request.overlap * len(owned))):
        others = [person for person in range(people) if person != owner]
        for person in chance.sample(others, min(len(others), request.readers - 1)):
            shares[person].append(shared)
    return shares


def _bare(stored: StoredSentence) -> bytes:
    """Only the words and how they were written: any other column or comment may give a tag away."""
    return from_tokens(parse(stored).tokens()).encode()

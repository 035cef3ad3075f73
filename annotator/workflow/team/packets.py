"""Handing a queue out in packets: small projects that each hold one annotator's share."""

import dataclasses
import math
import random
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.writer import from_tokens
from annotator.errors import FileError, VereditoError
from annotator.store.cell import Cell, Word
from annotator.store.database import new_uid, now
from annotator.store.project import Project
from annotator.store.records import (
    CHOICES,
    SETTLED,
    Layer,
    NewSentence,
    NewWord,
    Run,
    StoredSentence,
)
from annotator.store.repositories.packets import Packet, SentWord
from annotator.store.repositories.queue import QueueFilter
from annotator.store.settings import PacketInfo
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.project.sync import sources
from annotator.workflow.project.versions import parse
from annotator.workflow.training.report import Table
from resources import atomic
from resources.text import number, tr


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
    with access.connect(path) as project:
        access.refuse_packet(project)
        sources.synchronize(project, monitor)
        ids = cells_to_share(project, request.queue)
        if len(ids) < len(targets):
            raise VereditoError(
                tr(
                    "The queue has {words} left. Has it been pre-annotated?",
                    words=tr("%n word(s)", None, len(ids)),
                )
            )
        shares = _shares(list(project.words.by_id(ids).values()), request)
        request.folder.mkdir(parents=True, exist_ok=True)
        parts = monitor.parts(tr("Writing packets"), len(targets))
        with ExitStack() as published:  # none appears before all are written and recorded
            for name, target, share, _ in zip(
                request.annotators, targets, shares, parts, strict=False
            ):
                record = Packet(new_uid(), now(), name, request.blind)
                with Project(
                    published.enter_context(atomic.staging(target)), create=True
                ) as packet:
                    sent = _fill(packet, project, record, {word: ids[word] for word in share})
                project.packets.add(record, sent)
    return dict(zip(targets, map(len, shares), strict=True))


def cells_to_share(project: Project, queue: QueueFilter) -> dict[int, list[str]]:
    """Return each word's layers that are left in a queue. With no documents named, it has all."""
    documents = queue.documents or [document.id for document in project.documents.all()]
    items = project.queue.items(dataclasses.replace(queue, documents=documents))
    layers: dict[int, list[str]] = {}
    for item in items:
        if item.state not in SETTLED:
            layers.setdefault(item.word_id, []).append(item.layer)
    return layers


def _fill(
    packet: Project, project: Project, record: Packet, assigned: Mapping[int, list[str]]
) -> dict[int, SentWord]:
    """Copy the assigned words' sentences, under the same uids, and return all of their words."""
    with project.database.reading():
        settings = project.settings()
        sentence_ids = set(project.words.sentences_of(assigned).values())
        stored = sorted(
            project.sentences.by_id(sentence_ids).values(), key=attrgetter("document_id", "number")
        )
        words = dict(
            zip((sentence.id for sentence in stored), project.words.of(stored), strict=True)
        )
        documents = {document.id: document for document in project.documents.all()}
        runs = {} if record.blind else project.runs.all()
        scores = {} if record.blind else project.scores.of(sentence_ids)
    layers = [layer for layer in Layer if any(layer in own for own in assigned.values())]
    copies: dict[int, Word] = {}  # the project's words, by their ids in the packet
    with packet.transaction():
        info = PacketInfo(record.uid, record.annotator, record.blind, settings.uid)
        packet.update_settings(
            packet=info,
            tags=settings.tags,
            language=settings.language,
            layers=layers,
            queue_layer=layers[0] if len(layers) == 1 else None,
        )
        for id_, group in groupby(stored, attrgetter("document_id")):
            sentences = list(group)
            path = documents[id_].path
            # Where the lead keeps the files is not the annotator's to see.
            name = project.name_of(path) if path.is_relative_to(project.folder) else path.name
            document = packet.documents.begin(packet.folder / name, uid=documents[id_].uid)
            new = [
                _copy(sentence, words[sentence.id], assigned, record.blind)
                for sentence in sentences
            ]
            added = packet.sentences.add(document, new, settings.tags)
            for sentence, ids in zip(sentences, added, strict=True):
                copies.update(zip(ids, words[sentence.id], strict=True))
            packet.documents.update(document, digest="")
        run_ids = {id_: packet.runs.add(_without_paths(run)) for id_, run in runs.items()}
        for layer in Layer:
            if voted := {
                id_: w.cells[layer] for id_, w in copies.items() if runs and layer in w.cells
            }:
                packet.cells.copy_votes(layer, voted, run_ids)
        for layer in layers:
            own = [id_ for id_, word in copies.items() if layer in assigned.get(word.id, ())]
            with packet.cells.editing(layer, own) as cells:
                for cell in cells.values():
                    cell.assigned = True
        origins = {
            own: copies[id_].sentence_id for id_, own in packet.words.sentences_of(copies).items()
        }
        packet.scores.store({own: scores[id_] for own, id_ in origins.items() if id_ in scores})
    return {
        word.uid: SentWord(
            word.id, {layer: word.file_value(layer) for layer in Layer}, assigned.get(word.id, ())
        )
        for word in copies.values()
    }


def _without_paths(run: Run) -> Run:
    """Return a run without the notices and encoders' folders, which tell of the lead's machine."""
    encoders = {
        engine: Path(name).name if Path(name).is_absolute() else name
        for engine, name in run.encoders.items()
    }
    return run._replace(notices=[], encoders=encoders)


def _copy(
    stored: StoredSentence, words: list[Word], assigned: Collection[int], blind: bool
) -> NewSentence:
    """Return a packet's sentence. Just the assigned words are ambiguous, and so queued."""
    uids = [word.uid for word in words]
    if blind:  # any other column or comment may give a tag away
        bare = [NewWord(w.form, w.key, w.id in assigned, None, None, None, None) for w in words]
        return NewSentence(
            stored.number, None, from_tokens(parse(stored).tokens()).encode(), bare, uids
        )
    new = [
        NewWord(w.form, w.key, w.id in assigned, *(_given(w.cell(layer)) for layer in Layer))
        for w in words
    ]
    return NewSentence(stored.number, stored.columns, stored.raw, new, uids)


def _given(cell: Cell) -> str | None:
    """Return the value that a packet shows as its file's. A tag is shown as it came."""
    return (cell.chosen if cell.layer != Layer.UPOS else None) or cell.kept_file_value


def progress(path: Path, monitor: Monitor) -> Table:
    """Tell who has each packet, and how many of its cells they have decided and sent back."""
    with access.connect(path) as project:
        names = project.documents.paths()
        rows = []
        for uid, packet in project.packets.all().items():
            sent = project.packets.words(uid).values()
            cells = {(word.word_id, layer) for word in sent for layer in word.assigned}
            history = project.log.in_force(word.word_id for word in sent)
            own = [d for d in history if d.reviewer == packet.annotator and d.action in CHOICES]
            done = {(decision.word_id, decision.layer) for decision in own}
            documents = project.words.documents_of(word.word_id for word in sent).values()
            rows.append(
                [
                    packet.annotator,
                    packet.at[:10],
                    ", ".join(sorted({names[document] for document in documents}))[:80],
                    number(len(cells)) if cells else "-",
                    number(len(done & cells if cells else done)),
                    max((decision.at[:10] for decision in own), default="-"),
                ]
            )
    head = [
        tr("annotator"),
        tr("handed out"),
        tr("files"),
        tr("to decide"),
        tr("merged"),
        tr("latest decision"),
    ]
    return Table(tr("Packets"), head, rows)


def _targets(request: HandOut) -> list[Path]:
    names = list(map(files.safe_name, request.annotators))
    if not names or len({name.lower() for name in names}) < len(names):
        raise VereditoError(tr("Give each annotator a different name."))
    if not 0 <= request.overlap <= 1 or request.readers < 2:
        raise VereditoError(tr("The overlap is from 0 to 100%, and is read by two people or more."))
    targets = [request.folder / f"{name}{access.PACKET_SUFFIX}" for name in names]
    for target in targets:
        if target.exists():
            raise FileError(
                target, tr("is already there, and may hold someone's work; choose another folder")
            )
    return targets


def _shares(words: list[Word], request: HandOut) -> list[list[int]]:
    """Split the words. A file or word goes to one person, unless it is over a fair share."""
    people = len(request.annotators)
    groups: dict[object, list[int]] = {}
    for word in sorted(words, key=lambda word: (word.document_id, word.number or 0, word.position)):
        groups.setdefault(word.key if request.by_word else word.document_id, []).append(word.id)
    fair = math.ceil(len(words) / people)
    parts = []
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

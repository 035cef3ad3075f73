"""Taking in a new version of a file. Decisions follow their words, and outside edits stand."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from annotator.corpus.alignment import Alignment, Outline, align
from annotator.corpus.reader import read_file
from annotator.store import revision
from annotator.store.project import Project
from annotator.store.records import Action, Change, NewSentence, NewWord, StoredSentence
from annotator.store.revision import Edited, Kept, Moved, Revision
from annotator.workflow.project.importing import Importer, parse
from resources.text import counted, tr

_EXPORTS_TRIED = 20


class _OldWord(NamedTuple):
    id: int
    file_tag: str | None
    cell: str | None  # the UPOS in the stored bytes, which may be one that this project wrote
    lemma: str
    feats: str
    plain: bool  # no decision bears on it


@dataclass
class _Old:
    stored: list[StoredSentence]
    outlines: list[Outline]
    words: list[list[_OldWord]]


def revise(project: Project, document: int, path: Path) -> str:
    """Returns what to tell the user."""
    importer, digest = Importer(project), hashlib.sha256()
    [was] = (each.digest for each in project.documents.all() if each.id == document)
    new, outlines = [], []
    for sentence in read_file(path):
        digest.update(sentence.raw)
        new.append(importer.rows(sentence))
        outlines.append(Outline(sentence.sent_id, tuple(sentence.forms)))
    old = _load(project, project.documents.pages(document))
    present = len(old.stored)
    alignment = align(old.outlines, outlines)
    _readmit(alignment, old, _load(project, [project.documents.departed(document)]), outlines)
    plan = _Planner(project, old, _as_it_left(project, document, old, new, alignment)).plan(
        new, alignment
    )
    still_here = set(alignment.sentences.values())
    plan.departed = [old.stored[index].id for index in range(present) if index not in still_here]
    revision.apply(project.database, document, was, digest.hexdigest(), plan)
    told = [tr("{path} has changed on disk, and the new version was taken in.", path=path)]
    if plan.outdated:
        told.append(
            tr(
                "{words} edited there: now flagged.",
                words=counted(len(plan.outdated), tr("reviewed word|reviewed words")),
            )
        )
    if unplaced := project.words.unplaced([document]):
        told.append(
            tr(
                "{words} could not be placed: see Unplaced.",
                words=counted(len(unplaced), tr("reviewed word|reviewed words")),
            )
        )
    return " ".join(told)


def _load(project: Project, pages: Iterable[list[StoredSentence]]) -> _Old:
    old = _Old([], [], [])
    for page in pages:
        for stored, words in zip(page, project.words.of(page), strict=True):
            sentence = parse(stored)
            if len(words) == len(sentence.rows):  # else some have moved on to a later version
                old.stored.append(stored)
                old.outlines.append(Outline(sentence.sent_id, tuple(sentence.forms)))
                old.words.append(
                    [
                        _OldWord(
                            w.id, w.file_tag, cell, w.lemma, w.feats, not (w.verdict or w.retagged)
                        )
                        for w, cell in zip(words, sentence.tags, strict=True)
                    ]
                )
    return old


def _readmit(alignment: Alignment, old: _Old, departed: _Old, new: list[Outline]) -> None:
    """A sentence that left in an earlier version and is back, as after a checkout, is the same."""
    touched = {n for n, _ in alignment.words} | alignment.sentences.keys() | alignment.twins.keys()
    free = [n for n in range(len(new)) if n not in touched]
    returned = align(departed.outlines, [new[n] for n in free]).sentences
    alignment.sentences |= {free[n]: len(old.stored) + o for n, o in returned.items()}
    old.stored += departed.stored
    old.words += departed.words


def _as_it_left(
    project: Project, document: int, old: _Old, new: list[NewSentence], alignment: Alignment
) -> Mapping[int, str | None]:
    """Each word's tag in the version that was edited: the stored bytes, or one of the exports."""
    pairs = [
        (word.file_tag, old.words[source[0]][source[1]])
        for n, sentence in enumerate(new)
        for index, word in enumerate(sentence.words)
        if word and (source := alignment.source(n, index) or _twin(alignment, n, index))
    ]
    best = {was.id: was.cell for _, was in pairs}
    most = sum(tag == was.cell for tag, was in pairs)
    exports = [export for export in project.exports.all() if export.document_id == document]
    for export in exports[-_EXPORTS_TRIED:]:
        written = project.exports.written(export.id)
        agreeing = sum(tag == written.get(was.id, was.file_tag) for tag, was in pairs)
        if agreeing > most:
            best, most = {was.id: written.get(was.id, was.file_tag) for _, was in pairs}, agreeing
    return best


def _twin(alignment: Alignment, sentence: int, word: int) -> tuple[int, int] | None:
    return (alignment.twins[sentence], word) if sentence in alignment.twins else None


class _Planner:
    def __init__(self, project: Project, old: _Old, left: Mapping[int, str | None]) -> None:
        self._project, self._old, self._left = project, old, left
        self._valid = {None, *project.settings.get("tags")}
        self._plan = Revision()

    def plan(self, new: list[NewSentence], alignment: Alignment) -> Revision:
        for n, sentence in enumerate(new):
            fresh: list[NewWord | None] = []
            for index, word in enumerate(sentence.words):
                assert word is not None
                if source := alignment.source(n, index):
                    was = self._old.words[source[0]][source[1]]
                    self._follow(was, word)
                    fresh.append(None)
                    if n not in alignment.sentences:
                        self._plan.moved.append(Moved(n + 1, index + 1, was.id))
                elif twin := _twin(alignment, n, index):
                    tag = self._file_tag(self._old.words[twin[0]][twin[1]], word)
                    fresh.append(word._replace(file_tag=tag, invalid=tag not in self._valid))
                else:
                    fresh.append(word)
            if n in alignment.sentences:
                stored = self._old.stored[alignment.sentences[n]]
                kept = Kept(n + 1, sentence.columns, sentence.raw, stored.id)
                if kept != (stored.number, stored.columns, stored.raw, stored.id):
                    self._plan.kept.append(kept)
            else:
                self._plan.added.append((n + 1, sentence._replace(words=fresh)))
        return self._plan

    def _file_tag(self, was: _OldWord, now: NewWord) -> str | None:
        """A tag that is as this project left it does not become the file's own."""
        return was.file_tag if now.file_tag == self._left[was.id] else now.file_tag

    def _follow(self, was: _OldWord, now: NewWord) -> None:
        retagged_outside = now.file_tag != self._left[was.id]
        if not retagged_outside and (now.lemma, now.feats) == (was.lemma, was.feats):
            return
        tag, lemma, feats, risk = self._file_tag(was, now), now.lemma, now.feats, None
        if retagged_outside or tag or not was.plain:
            word = self._project.words.get(was.id)
            lemma = was.lemma if now.lemma == word.chosen_lemma else now.lemma
            feats = was.feats if now.feats == word.chosen_feats else now.feats
            risk = word.file_risk
            if retagged_outside and tag and word.vote_tag:
                risk = 1 - word.probabilities.get(tag, 0)
            overruled = (
                (retagged_outside and tag not in (None, word.tag) and not was.plain)
                or (word.chosen_lemma and lemma != was.lemma)
                or (word.chosen_feats and feats != was.feats)
            )
            if overruled:
                tag, lemma, feats = now.file_tag, now.lemma, now.feats
                note = tr(
                    "Reviewed as {tag}; the file was then edited and says {other_tag}, {lemma}.",
                    tag=word.tag,
                    other_tag=tag,
                    lemma=lemma,
                )
                self._plan.outdated.append(Change(was.id, Action.OUTDATE, tag, note=note))
        self._plan.edited.append(Edited(lemma, feats, tag, tag not in self._valid, risk, was.id))

"""Applying the log's revisions to the stored sentences, and taking them back.

The stored sentences are the file's, with the revisions in force. Before a reload they go back to
the file's, and afterwards the revisions are applied to the new version, as a rebase does.
"""

from collections import defaultdict
from collections.abc import Sequence

from annotator.corpus import draft as drafts
from annotator.corpus.draft import Draft
from annotator.corpus.reader import parse_sentence
from annotator.corpus.sentence import Sentence
from annotator.errors import FileError
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import (
    OUTSIDE,
    Action,
    Change,
    Layer,
    NewSentence,
    NewWord,
    StoredSentence,
)
from annotator.store.repositories.revisions import RevisionState
from annotator.store.revision import Revision, SentenceState
from annotator.workflow.project import versions
from engines.text.forms import key


def reconcile(project: Project, reloaded: int | None = None) -> bool:
    """Apply the revisions in force, and take back the others. Tell whether any sentence changed.

    One that no longer fits its sentences is set aside, and its word is flagged. `reloaded` names a
    document whose stored sentences are just now its file's.
    """
    states = project.revisions.all()
    if all(state.applied == state.in_force for state in states):
        return False
    with project.transaction():
        changed = False
        for state in reversed(states):
            if state.applied and not state.in_force:
                changed |= _switch(project, state, False)
        waiting = [state for state in states if state.in_force and not state.applied]
        failed = [state for state in waiting if not _switch(project, state, True)]
        flags = []
        present: set[int] = set()  # the words of revisions that the sentences turn out to have
        for state in reversed(failed):
            revision = _revision(project, state)
            uids = {uid for own in revision.after for uid in own.uids} if revision else set()
            if revision and (uids & present or _find(project, state.word_id, revision.after)):
                present |= uids | {uid for own in revision.before for uid in own.uids}
                project.revisions.save(
                    state._replace(applied=True, in_base=state.document_id == reloaded)
                )
            elif not state.set_aside:
                project.revisions.save(state._replace(set_aside=True))
                [decision] = project.log.between(state.decision_id, state.decision_id)
                flags.append(Change(state.word_id, Action.FLAG, note=decision.note))
        project.log.record(OUTSIDE, flags)
        return changed or len(failed) < len(waiting)


def return_to_base(project: Project, document: int) -> None:
    """Make a document's stored sentences its file's. `reconcile` must follow, before any commit."""
    states = project.revisions.all(document)
    for state in reversed(states):
        if state.applied and not state.in_base:
            _switch(project, state, False)
    for state in states:
        if state.in_base and not state.applied:
            _switch(project, state, True)


def state_of(sentence: Sentence, words: Sequence[Word]) -> SentenceState:
    own = [[word.file_value(layer) for layer in Layer] for word in words]
    return SentenceState(sentence.raw.decode(), [word.uid for word in words], own)


def _revision(project: Project, state: RevisionState) -> Revision | None:
    try:
        return Revision.decode(project.log.between(state.decision_id, state.decision_id)[0].new)
    except (ValueError, TypeError):
        return None


def _switch(project: Project, state: RevisionState, applied: bool) -> bool:
    """Apply a revision or take it back, if its sentences still have the words that it needs."""
    if not (revision := _revision(project, state)):
        return False
    source, target = revision if applied else reversed(revision)
    if not _find(project, state.word_id, source):
        return False
    versions.store_base(project, state.document_id)
    stored = _find(project, state.word_id, source)
    try:
        sentences = _edited(stored, source, target)
    except (FileError, ValueError, LookupError):  # a damaged revision, from another machine
        return False
    _replace(project, stored, sentences, source, target)
    project.revisions.save(state._replace(applied=applied, set_aside=False))
    return True


def _find(project: Project, anchor: int, side: Sequence[SentenceState]) -> list[StoredSentence]:
    """Return the sentences, around a word, that have just these words; or none."""
    word = project.words.get(anchor)
    at = next((at for at, own in enumerate(side) if word.uid in own.uids), None)
    if word.number is None or at is None:
        return []
    first = word.number - at
    stored = project.sentences.between(word.document_id, first, first + len(side) - 1)
    uids = project.sentences.uids(each.id for each in stored)
    return stored if [uids[each.id] for each in stored] == [own.uids for own in side] else []


def _edited(
    stored: Sequence[StoredSentence],
    source: Sequence[SentenceState],
    target: Sequence[SentenceState],
) -> list[Sentence]:
    """Return the target's sentences, with whatever else has changed since the source's."""
    current = list(map(versions.parse, stored))
    was, wanted = (
        [parse_sentence(own.text.encode(), current[0].columns) for own in side]
        for side in (source, target)
    )
    if [len(sentence.rows) for sentence in wanted] != [len(own.uids) for own in target]:
        raise ValueError(target)
    if [sentence.raw for sentence in current] == [sentence.raw for sentence in was]:
        return wanted
    base, ours, edited = (
        [Draft.of(sentence, own.uids) for sentence, own in zip(some, side, strict=True)]
        for some, side in ((was, source), (current, source), (wanted, target))
    )
    return [draft.sentence() for draft in drafts.merged(base, ours, edited)]


def _replace(
    project: Project,
    stored: Sequence[StoredSentence],
    sentences: Sequence[Sentence],
    source: Sequence[SentenceState],
    target: Sequence[SentenceState],
) -> None:
    document = stored[0].document_id
    words = {word.uid: word for own in project.words.of(stored) for word in own}
    is_same = [own.uids for own in source] == [own.uids for own in target]
    if is_same and [w.form for w in words.values()] == [f for s in sentences for f in s.forms]:
        rows = zip(stored, sentences, strict=True)
        project.sentences.replace_bytes((old.columns, new.raw, old.id) for old, new in rows)
        return
    if any(uid not in words for own in target for uid in own.uids):
        gone = (id_ for ids in project.sentences.removed(document).values() for id_ in ids)
        words |= {w.uid: w for w in project.words.by_id(gone).values() if w.number is None}
    settings = project.settings()
    ambiguous = set(settings.ambiguous)
    first = stored[0].number or 0
    was = {uid: values for own in source for uid, values in zip(own.uids, own.own, strict=True)}
    added = []
    respelled = {}
    own_values: defaultdict[Layer, dict[int, str | None]] = defaultdict(dict)
    for number, (sentence, state) in enumerate(zip(sentences, target, strict=True), first):
        listed: list[NewWord | int] = []
        for uid, form, values in zip(state.uids, sentence.forms, state.own, strict=True):
            new = NewWord(form, key(form), key(form) in ambiguous, *values)
            listed.append(word.id if (word := words.get(uid)) else new)
            if word and word.form != form:
                respelled[word.id] = new
            for layer, old, value in zip(Layer, was.get(uid, values), values, strict=True):
                if word and word.file_value(layer) == old != value:
                    own_values[layer][word.id] = value
        added.append(NewSentence(number, stored[0].columns, sentence.raw, listed, state.uids))
    old_ids = [each.id for each in stored]
    project.sentences.remove(document, old_ids)
    project.sentences.shift(document, first, len(sentences) - len(stored))
    ids = [id_ for own in project.sentences.add(document, added, settings.tags) for id_ in own]
    project.sentences.discard_empty(project.sentences.removed(document))
    project.words.respell(respelled)
    for layer, values_by_word in own_values.items():
        project.words.set_file_values(layer, values_by_word, settings.tags)
    project.cells.clear_votes(
        ids, [Layer.UPOS, Layer.TREE] if len(sentences) != len(stored) else [Layer.TREE]
    )
    project.log.recompute_states(ids)
    if project.runs.get():
        project.documents.update(document, vote_due=True)

"""Merging one document's work into another version of it, in the same project or another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from annotator.corpus.alignment import align
from annotator.store import arcs, log_union
from annotator.store.cell import Cell, Word
from annotator.store.project import Project
from annotator.store.records import (
    OUTSIDE,
    Action,
    Decision,
    Document,
    Layer,
    NewSentence,
    NewWord,
    Step,
)
from annotator.store.repositories.exports import Export, ExportStatus, WrittenValues
from annotator.store.review_state import overriding
from annotator.store.revision import Revision, SentenceState
from annotator.workflow.project import revisions, versions
from annotator.workflow.project.importing import DocumentImporter
from annotator.workflow.project.versions import StoredVersion

Edits = dict[tuple[int, str], str | None]  # the file's value, by word and layer


@dataclass
class LogExtract:
    """The rows of a source's log that a merge will append, on the target's words."""

    steps: Mapping[int, Step]
    rows: list[Decision] = field(default_factory=list)
    edits: Edits = field(default_factory=dict)  # cells that the rows' authors saw otherwise

    def add(self, target: Project, document: int, rows: Sequence[Decision]) -> list[Decision]:
        """Add the rows that one of the target's documents lacks, and return those."""
        new = log_union.missing(target.database, self.steps, rows, document)
        self.rows += new
        return new

    def append_to(self, target: Project) -> int:
        """Append the rows, flag those that an outside edit contradicts, and count the decisions."""
        with target.transaction():
            added = log_union.append(
                target.database, self.steps, sorted(self.rows, key=lambda r: r.id)
            )
            target.log.record(OUTSIDE, overriding(added, self.edits))
            revisions.reconcile(target)
        return len({(row.step_id, row.word_id) for row in added if row.reviewer != OUTSIDE})


class DocumentMerge:
    """Maps a source document's words to a target's, and copies what the target lacks."""

    def __init__(
        self,
        source: Project,
        document: Document,
        target: Project,
        into: int,
        importer: DocumentImporter,
        run_ids: Mapping[int, int],
    ) -> None:
        """`run_ids` maps the source's runs to the target's; if empty, no vote is copied."""
        self._source = source
        self._document = document
        self._target = target
        self._into = target.documents.get(into)
        self._importer = importer
        self._run_ids = run_ids
        self._same_uids = document.uid == self._into.uid
        self._base_edits: Edits = {}
        self.word_ids: dict[int, int] = {}  # from the source's to the target's

    def run(
        self,
        needed: Collection[int],
        exports: Sequence[Export] = (),
        knows_the_file: bool = False,
        base_export: int | None = None,
        keep_unplaced: bool = True,
    ) -> None:
        """Place the `needed` words, and copy missing votes and the `exports`.

        With `knows_the_file`, the target read a file that the source had written: its base, or
        else `base_export`. Values that the source wrote there stop being the file's own.
        """
        wanted = {*needed, *filter(None, [self._document.position])}
        history = self._source.log.history(needed)
        revised = [
            state
            for row in history
            if row.action == Action.REVISE
            for side in Revision.decode(row.new)
            for state in side
        ]
        revised_uids = {uid for state in revised for uid in state.uids}
        revised_ids = (
            self._source.words.ids_by_uid(revised_uids, self._document.id) if revised else {}
        )
        wanted |= self._possible_heads(history) | {*revised_ids.values()}
        self._place_by_uid(wanted)
        totals = self._into.totals
        lacks_votes = (
            bool(self._run_ids) and self._document.totals.voted > 0 and totals.voted < totals.words
        )
        current = [
            e for e in exports if e.status != ExportStatus.SUPERSEDED and not self._same_uids
        ]
        written = {export.id: WrittenValues() for export in current}
        if wanted - self.word_ids.keys() or lacks_votes or knows_the_file or written:
            lookups = {export: self._source.exports.lookup(export) for export in written}
            base_id = base_export or self._document.export_id
            base = self._source.exports.lookup(base_id) if base_id else None
            if knows_the_file:
                versions.store_base(self._target, self._into.id)
            for pairs in self._aligned_words():
                uids = {theirs.uid: ours.uid for theirs, ours in pairs}
                for theirs, ours in pairs:
                    if theirs.id in wanted:
                        self.word_ids.setdefault(theirs.id, ours.id)
                near = [state for state in revised if not uids.keys().isdisjoint(state.uids)]
                uids |= self._place_revised(near, revised_ids)
                if knows_the_file:
                    values = versions.values_on_disk(self._source, [s for s, _ in pairs], base)
                    self._correct_file_values(pairs, values, wanted, uids)
                if lacks_votes:
                    self._copy_votes(pairs, uids)
                for export_id, lookup in lookups.items():
                    for layer in Layer:
                        found = lookup.find(layer, [s.uid for s, _ in pairs])
                        by_uid = {
                            ours.uid: value
                            for (_, ours), theirs in zip(pairs, found, strict=True)
                            if (value := _translated(layer, theirs, uids))
                        }
                        written[export_id].extend(layer, by_uid, by_uid.values())
        self._place_revised(revised, revised_ids)
        if keep_unplaced or revised:
            kept = needed if keep_unplaced else set(needed) & {*revised_ids.values()}
            self._add_unplaced(set(kept) - self.word_ids.keys())
        for export in exports:
            self._copy_export(export, written.get(export.id))
        self._copy_position()

    def extract(self, rows: Sequence[Decision], log: LogExtract) -> None:
        """Add this document's placed rows to `log`, with the cells that its files had otherwise."""
        placed = [row for row in rows if row.word_id in self.word_ids]
        uids = (
            self._placed_uids()
            if any(row.layer == Layer.TREE or row.action == Action.REVISE for row in placed)
            else {}
        )
        moved = [
            with_uids(row, uids)._replace(word_id=self.word_ids[row.word_id]) for row in placed
        ]
        new = {row.id for row in log.add(self._target, self._into.id, moved)}
        cells = {(row.word_id, Layer(row.layer)) for row in placed if row.id in new}
        theirs = self._source.words.by_id({word for word, _ in cells})
        ours = self._target.words.by_id(self.word_ids[word] for word in theirs)
        for word, layer in cells:
            own = ours[self.word_ids[word]]
            value = own.file_value(layer)
            seen = _translated(layer, theirs[word].file_value(layer), uids)
            if (own.id, layer) in self._base_edits or not versions.is_same(value, seen):
                log.edits[own.id, layer] = value

    def _place_revised(
        self, states: Sequence[SentenceState], ids: Mapping[int, int]
    ) -> dict[int, int]:
        """Place the words of revised sentences that the target has as they were before or after.

        Return the target's uid for each of them.
        """
        target = self._target
        uids: dict[int, int] = {}
        for state in states:
            own = [ids.get(uid, 0) for uid in state.uids]
            placed = target.words.by_id(self.word_ids[id_] for id_ in own if id_ in self.word_ids)
            near = {word.sentence_id for word in placed.values() if word.number}
            for stored in target.sentences.by_id(near).values():
                [words] = target.words.of([stored])
                sentence = versions.parse(stored._replace(raw=state.text.encode()))
                if sentence.forms == [word.form for word in words]:
                    self.word_ids |= {id_: w.id for id_, w in zip(own, words, strict=True) if id_}
                    uids |= {uid: w.uid for uid, w in zip(state.uids, words, strict=True)}
        return uids

    def _possible_heads(self, history: Sequence[Decision]) -> set[int]:
        """Return the words of the sentences in which an arc has been reviewed."""
        source = self._source
        reviewed = {row.word_id for row in history if row.layer == Layer.TREE}
        sentences = {word.sentence_id for word in source.words.by_id(reviewed).values()}
        stored = list(source.sentences.by_id(sentences).values())
        return {word.id for words in source.words.of(stored) for word in words}

    def _placed_uids(self) -> dict[int, int]:
        """Return the target's uid for each of the source's placed words."""
        ours = self._target.words.by_id(self.word_ids.values())
        theirs = self._source.words.by_id(self.word_ids).values()
        return {word.uid: ours[self.word_ids[word.id]].uid for word in theirs}

    def _place_by_uid(self, wanted: Collection[int]) -> None:
        uids = {word.id: word.uid for word in self._source.words.by_id(wanted).values()}
        found = self._target.words.ids_by_uid(uids.values(), self._into.id) if uids else {}
        self.word_ids = {word: found[uid] for word, uid in uids.items() if uid in found}

    def _aligned_words(self) -> Iterator[list[tuple[Word, Word]]]:
        """Yield pages of words that are the same in both versions, the source's first."""
        old = StoredVersion(self._source, self._document.id)
        new = StoredVersion(self._target, self._into.id)
        present = new.version._replace(outlines=new.outlines[: new.present])
        alignment = align(old.version, present, old.present)
        first = 0
        for page in self._target.sentences.pages(self._into.id):
            placed = [
                (place, word)
                for n, words in enumerate(self._target.words.of(page), first)
                for index, word in enumerate(words)
                if (place := alignment.source(n, index))
            ]
            theirs = old.words({place[0] for place, _ in placed})
            yield [(theirs[sentence][index], word) for (sentence, index), word in placed]
            first += len(page)

    def _correct_file_values(
        self,
        pairs: list[tuple[Word, Word]],
        base: Mapping[int, versions.Values],
        wanted: set[int],
        uids: Mapping[int, int],
    ) -> None:
        corrected: defaultdict[Layer, dict[int, str | None]] = defaultdict(dict)
        for theirs, ours in pairs:
            is_tag_edited = ours.file_upos not in (None, base[theirs.id][0], theirs.file_upos)
            for layer, written in zip(Layer, base[theirs.id], strict=True):
                value = ours.file_value(layer)
                own = _translated(layer, theirs.file_value(layer), uids)
                if not versions.is_same(value, _translated(layer, written, uids)):
                    if theirs.id in wanted and not self._same_uids:
                        self._base_edits[ours.id, layer] = value
                elif value != own and (not is_tag_edited or not _is_derived(theirs.cell(layer))):
                    corrected[layer][ours.id] = own
        for layer, values in corrected.items():
            self._target.words.set_file_values(layer, values, self._importer.tags)
            self._target.log.recompute_states(values)

    def _copy_votes(self, pairs: list[tuple[Word, Word]], uids: Mapping[int, int]) -> None:
        for layer in Layer:
            voted = {
                ours.id: cell
                for theirs, ours in pairs
                if (cell := theirs.cells.get(layer)) and cell.run_id
                if not (layer in ours.cells and ours.cells[layer].run_id)
            }
            for cell in voted.values() if layer == Layer.TREE else ():
                if vote := cell.vote:
                    cell.set_vote(vote.mapped(lambda value: arcs.translated(value, uids)))
            if voted:
                self._target.cells.copy_votes(layer, voted, self._run_ids)
        self._copy_scores(pairs)

    def _copy_scores(self, pairs: list[tuple[Word, Word]]) -> None:
        """Copy the scores of the sentences that have the same words in both versions."""
        scores = self._source.scores.of({theirs.sentence_id for theirs, _ in pairs})
        in_place = Counter(
            (s.sentence_id, t.sentence_id) for s, t in pairs if s.position == t.position
        )
        if scores:
            ours = self._target.sentences.uids({target for _, target in in_place})
            theirs = self._source.sentences.uids(scores)
            present = self._target.scores.present(ours)
            self._target.scores.store(
                {
                    target: scores[source]
                    for (source, target), count in in_place.items()
                    if source in scores and target not in present
                    if count == len(theirs[source]) == len(ours[target])
                }
            )

    def _add_unplaced(self, ids: Collection[int]) -> None:
        """Copy words that the target lacks, in sentences that are marked as removed."""
        source = self._source
        sentence_ids = sorted({word.sentence_id for word in source.words.by_id(ids).values()})
        removed = source.sentences.removed(self._document.id) if ids else {}
        twins = self._removed_from_target() if ids and not self._same_uids else {}
        for stored in source.sentences.by_id(sentence_ids).values():
            [own] = source.words.of([stored])
            listed = removed.get(stored.id) or [word.id for word in own]
            words = source.words.by_id(listed)
            if twin := twins.get(tuple(words[id_].form for id_ in listed)):
                for theirs, ours in zip(listed, twin, strict=True):
                    self.word_ids.setdefault(theirs, ours)
                continue
            known = self._target.words.ids_by_uid((w.uid for w in words.values()), self._into.id)
            new = [
                self.word_ids.get(id_)
                or known.get(words[id_].uid)
                or copy_of(words[id_], self._importer)
                for id_ in listed
            ]
            uids = [words[id_].uid for id_ in listed]
            sentence = NewSentence(None, stored.columns, stored.raw, new, uids)
            [added] = self._target.sentences.add(self._into.id, [sentence], self._importer.tags)
            self.word_ids |= dict(zip(listed, added, strict=True))

    def _removed_from_target(self) -> dict[tuple[str, ...], list[int]]:
        """Return the word ids of the target's removed sentences, by their forms."""
        removed = self._target.sentences.removed(self._into.id).values()
        words = self._target.words.by_id(id_ for ids in removed for id_ in ids)
        return {tuple(words[id_].form for id_ in ids): ids for ids in removed}

    def _copy_export(self, export: Export, written: WrittenValues | None) -> None:
        """Copy an export's record. Only the target's own say what lies at its source's path."""
        exports = self._target.exports
        copy = export._replace(document_id=self._into.id)
        over_source = export.path in (self._document.path, self._into.path)
        newer = exports.current_at(export.path)
        if (
            over_source
            or export.status == ExportStatus.SUPERSEDED
            or (newer and newer.is_after(export))
        ):
            exports.add(copy._replace(status=ExportStatus.SUPERSEDED), None)
            return
        encoded = written.encode() if written else self._source.exports.encoded_values(export.id)
        if export.status == ExportStatus.CURRENT:
            exports.confirm(exports.add(copy._replace(status=ExportStatus.PENDING), encoded))
        else:
            exports.add(copy, encoded)

    def _copy_position(self) -> None:
        position = self.word_ids.get(self._document.position or 0)
        if position and not self._into.position:
            visited_at = self._document.visited_at
            self._target.documents.update(self._into.id, position=position, visited_at=visited_at)


def with_uids(row: Decision, uids: Mapping[int, int]) -> Decision:
    """Return a decision for another copy of its sentence, whose words have other uids."""
    if row.action == Action.REVISE:
        return row._replace(new=Revision.decode(row.new).translated(uids).encode())
    layer = Layer(row.layer)
    return row._replace(
        old=_translated(layer, row.old, uids), new=_translated(layer, row.new, uids)
    )


def _translated(layer: Layer, value: str | None, uids: Mapping[int, int]) -> str | None:
    return arcs.translated(value, uids) if value and layer == Layer.TREE else value


def _is_derived(cell: Cell) -> bool:
    """Tell whether its value is neither a person's choice nor a vote on another layer than UPOS."""
    return not cell.verdict and bool(cell.chosen or not cell.run_id or cell.layer == Layer.UPOS)


def copy_of(word: Word, importer: DocumentImporter) -> NewWord:
    values = word.file_upos, word.file_lemma, word.file_feats, word.file_tree
    return NewWord(word.form, word.key, word.key in importer.ambiguous, *values)

"""Editing words, sentence breaks, XPOS, MISC and comments: each as the decisions of one step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice

from annotator.corpus import restructuring
from annotator.corpus.draft import Draft
from annotator.corpus.reader import MAX_SENTENCE_WORDS, parse_sentence
from annotator.corpus.restructuring import Token
from annotator.errors import VereditoError
from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import Action, Change, Layer
from annotator.store.repositories.sentences import new_word_uids
from annotator.store.revision import Revision, SentenceState
from annotator.workflow.project import access, versions
from annotator.workflow.project.revisions import state_of
from annotator.workflow.review.tree_edits import ids_of
from resources.text import tr

Edit = Callable[[list[Draft]], list[Draft]]
_BREAK = "‖"


class Reviser:
    """Edits the sentence of one word. Each edit returns no changes if it would change nothing."""

    def __init__(self, project: Project, word_id: int) -> None:
        access.refuse_packet(project)
        self._project = project
        self._word = word = project.words.get(word_id)
        [stored] = project.sentences.by_id([word.sentence_id]).values()
        [self._words] = project.words.of([stored])
        self.draft = Draft.of(versions.parse(stored), [each.uid for each in self._words])

    def tokens(self, last: int) -> list[Token]:
        """Return the tokens from the word's to that of the word with the ID `last`."""
        found = restructuring.tokens_between(self.draft, self._word.position, last)
        return [Token(row.get("FORM"), tuple(w.get("FORM") for w in words)) for row, words in found]

    def replace_tokens(self, last: int, text: str) -> list[Change]:
        """Replace those tokens. A word lives on if its form stays, or if it heads them."""
        first = self._word.position
        tokens = restructuring.parse_tokens(text)
        spanned = restructuring.tokens_between(self.draft, first, last)
        inside = {row.uid for _, words in spanned for row in words}
        old = [word for word in self._words if word.uid in inside]
        forms = [form for token in tokens for form in token.words]
        kept, heir = _kept_words(old, forms)
        fresh = new_word_uids()
        uids = [kept[index].uid if index in kept else next(fresh) for index in range(len(forms))]

        def edit(drafts: list[Draft]) -> list[Draft]:
            restructuring.replace_tokens(drafts[0], first, last, tokens, uids, heir.uid)
            return drafts

        gone = [word for word in old if word.uid not in uids]
        altered = [w for at, w in kept.items() if w.form != forms[at] and len(old) + len(forms) > 2]
        note = f"{' '.join(map(str, self.tokens(last)))} → {' '.join(map(str, tokens))}"
        changes = self._revise(edit, note, heir)
        return changes and [
            *changes,
            *_cleared(gone, tuple(Layer)),
            *_cleared(altered, (Layer.UPOS, Layer.LEMMA, Layer.FEATS)),
            *self._handed_over(gone, heir),
        ]

    def split_sentence(self) -> list[Change]:
        """Start a new sentence at the word."""
        at = self._word.position
        note = " ".join(
            [*(w.form for w in self._words[max(0, at - 3) : at - 1]), _BREAK, self._word.form]
        )
        is_taken = cache(partial(self._project.sentences.has_line_ending, self._word.document_id))
        changes = self._revise(
            lambda drafts: restructuring.split_before(drafts[0], at, is_taken), note, self._word
        )
        ids = ids_of(self._words)
        decided = ((w, arcs.decode(w.cell(Layer.TREE).chosen, ids)) for w in self._words)
        crossing = [
            w for w, arc in decided if arc and arc[0] and (arc[0] < at) != (w.position < at)
        ]
        return [*changes, *_cleared(crossing, [Layer.TREE])]

    def join_next(self) -> list[Change]:
        word = self._word
        number = (word.number or 0) + 1
        following = self._project.words.of(
            self._project.sentences.between(word.document_id, number, number)
        )
        if not following or len(self._words) + len(following[0]) > MAX_SENTENCE_WORDS:
            raise VereditoError(tr("There is no next sentence to join."))
        note = f"{self._words[-1].form} + {following[0][0].form}"
        changes = self._revise(lambda drafts: [restructuring.joined(*drafts)], note, word, count=2)
        roots = [w for w in following[0] if (w.cell(Layer.TREE).chosen or "").startswith("0 ")]
        return [*changes, *_cleared(roots, [Layer.TREE])]

    def set_text(self, cells: Mapping[str, str], comments: str | None = None) -> list[Change]:
        """Set the word's XPOS or MISC, and the sentence's comments."""
        row = self.draft.words[self._word.position - 1]
        new = {c: value for c, value in cells.items() if (value.strip() or "_") != row.get(c)}
        is_commented = comments not in (None, "\n".join(restructuring.comments_of(self.draft)))

        def edit(drafts: list[Draft]) -> list[Draft]:
            if is_commented:
                restructuring.set_comments(drafts[0], comments or "")
            restructuring.set_text_columns(drafts[0], self._word.position, new)
            return drafts

        parts = [f"{column} → {value}" for column, value in new.items()] + ["#"] * is_commented
        return self._revise(edit, "; ".join(parts), self._word) if parts else []

    def _revise(self, edit: Edit, note: str, anchor: Word, count: int = 1) -> list[Change]:
        project = self._project
        versions.store_base(project, anchor.document_id)
        number = anchor.number or 0
        stored = project.sentences.between(anchor.document_id, number, number + count - 1)
        sentences = list(map(versions.parse, stored))
        before = list(map(state_of, sentences, project.words.of(stored)))
        # The bytes may hold values that this project wrote, so the file's own are edited apart.
        written = []
        own = []
        for sentence, state in zip(sentences, before, strict=True):
            columns = zip(Layer, zip(*state.own, strict=True), strict=True)
            values = {layer: dict(enumerate(column)) for layer, column in columns}
            raw = versions.with_values(sentence, values, state.uids)
            written.append(Draft.of(sentence, state.uids))
            own.append(Draft.of(parse_sentence(raw, sentence.columns), state.uids))
        after = [
            SentenceState(draft.sentence().raw.decode(), draft.uids, _own_values(bare, before))
            for draft, bare in zip(edit(written), edit(own), strict=True)
        ]
        if [state.text for state in after] == [state.text for state in before]:
            return []
        return [Change(anchor.id, Action.REVISE, Revision(before, after).encode(), note=note)]

    def _handed_over(self, gone: Sequence[Word], heir: Word) -> Iterator[Change]:
        """Yield the decisions that attach to the heir what people attached to words now gone."""
        heads = {str(word.uid) for word in gone}
        for word in self._words:
            head, _, relation = (word.cell(Layer.TREE).chosen or "").partition(" ")
            if head in heads and word not in gone:
                yield Change(word.id, Action.CLEAR, layer=Layer.TREE)
                if word != heir:
                    yield Change(word.id, Action.CORRECT, f"{heir.uid} {relation}", Layer.TREE)


def _own_values(draft: Draft, before: Sequence[SentenceState]) -> list[list[str | None]]:
    """Return the words' file values. A blank that was no value stays none."""
    was = {uid: own for state in before for uid, own in zip(state.uids, state.own, strict=True)}
    values = versions.word_values(draft.sentence(), draft.uids)
    return [
        [
            old if own[0] and versions.is_same(old, new) else new
            for old, new in zip(was.get(uid, own), own, strict=True)
        ]
        for uid, own in zip(draft.uids, values, strict=True)
    ]


def _kept_words(old: Sequence[Word], forms: Sequence[str]) -> tuple[dict[int, Word], Word]:
    """Return the old words that live on, by their new index, and the one that heads the rest."""
    kept: dict[int, Word] = {}
    start = 0
    for word in old:
        if word.form in forms[start:]:
            start = forms.index(word.form, start) + 1
            kept[start - 1] = word
    uids = {str(word.uid) for word in old}
    by_height = sorted(old, key=lambda w: (w.value(Layer.TREE) or "").partition(" ")[0] in uids)
    left = (word for word in by_height if word not in kept.values())
    free = (index for index in range(len(forms)) if index not in kept)
    kept |= dict(islice(zip(free, left, strict=False), 1))
    return kept, next(word for word in by_height if word in kept.values())


def _cleared(words: Sequence[Word], layers: Sequence[Layer]) -> list[Change]:
    return [
        Change(word.id, Action.CLEAR, layer=layer)
        for word in words
        for layer in layers
        if (cell := word.cells.get(layer)) and (cell.chosen or cell.verdict)
    ]

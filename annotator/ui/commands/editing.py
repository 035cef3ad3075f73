"""Typing any cell's value, and editing words and sentences."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from annotator.corpus import restructuring
from annotator.errors import VereditoError
from annotator.store import arcs
from annotator.store.records import Change, Layer
from annotator.ui.dialogs.editors import FeaturesEditor, LineEditor, TextColumnsEditor
from annotator.ui.session import Session
from annotator.ui.widgets.tag_menu import TagMenu
from annotator.workflow.review import tree_edits, typed_values
from annotator.workflow.review.focus import Focus
from annotator.workflow.review.revising import Reviser
from annotator.workflow.schedule import REWRITING, JobKind
from resources.text import tr

_MAX_COMPLETIONS = 30


class EditCommands:
    def __init__(
        self, parent: QWidget, session: Session, choose: Callable[[str, Layer], object]
    ) -> None:
        """`choose` gives the current word a value in a layer."""
        self._parent = parent
        self._session = session
        self._choose = choose

    def edit(self, layer: Layer | None = None, typed: str | None = None) -> None:
        """Ask for the current word's value in a layer, by default the current one."""
        if not (focus := self._session.focus):
            return
        layer = layer or focus.layer
        word = focus.word
        pack = self._session.review.pack
        title = f"“{word.form[:40]}”"
        own = [
            choice.value
            for choice in focus.offered.of(word, layer, [], self._session.review.in_spot_check)
        ]

        def choose(value: str) -> None:
            self._return_to(focus)
            self._choose(value, layer)

        if layer == Layer.UPOS:
            tags = self._session.review.chooser.tags
            TagMenu(self._parent, (focus.offered.choice(word, layer, tag) for tag in tags), choose)
        elif layer == Layer.LEMMA:
            lemmas = typed_values.lemmas_for(pack, word, own)
            LineEditor(
                *(self._parent, tr("Lemma"), tr("The lemma of {word}:", word=title), word.lemma),
                lambda text: choose(typed_values.parse_lemma(text)),
                lambda text: [each for each in lemmas if each.startswith(text)][:_MAX_COMPLETIONS],
            )
        elif layer == Layer.FEATS:
            allowed = typed_values.features_for(pack, word.tag, [*own, word.feats])
            FeaturesEditor(
                self._parent, tr("Features of {word}", word=title), word.feats, allowed, choose
            )
        else:
            self._edit_arc(focus, typed, choose)

    def attach(self, word_id: int, head: int) -> None:
        """Ask for the relation of an arc that was dragged."""
        self._session.pick(word_id)
        self.edit(Layer.TREE, str(head))

    def _edit_arc(self, focus: Focus, typed: str | None, choose: Callable[[str], None]) -> None:
        words = focus.words
        position = focus.word.position
        relations = typed_values.relations_for(self._session.review.pack, words)
        if focus.layer != Layer.TREE:  # which shows the words' numbers
            self._session.pick(focus.word.id, layer=Layer.TREE)

        def apply(text: str) -> None:
            head, relation = typed_values.parse_arc(text, words, position)
            full = [name for name in relations if name.startswith(relation)]
            arc = head, relation if relation in relations or not full else full[0]
            tree_edits.displaced(words, position, tree_edits.completed(words, position, *arc))
            choose(arcs.encode(arc, [word.uid for word in words]))

        def completions(text: str) -> list[str]:
            start = text.lstrip("0123456789 ")
            return [
                text.removesuffix(start) + name
                for name in relations
                if start and name.startswith(start)
            ]

        present = arcs.decode(focus.word.value(Layer.TREE), tree_edits.ids_of(words))
        head, relation = present or ("", "")
        help_text = tr(
            "Attach “{form}”: type its head's number (0 for the root), the start of a "
            "relation, or both.",
            form=focus.word.form[:40],
        )
        text = f"{typed or head} {relation}".strip()
        editor = LineEditor(
            self._parent, tr("Head and relation"), help_text, text, apply, completions
        )
        if typed:
            editor.field.setSelection(len(typed) + 1, len(relation))
        editor.move(self._parent.mapToGlobal(self._parent.rect().topLeft()))  # below the sentence

    def edit_words(self, with_next: bool = False) -> None:
        """Ask for the tokens to put in place of the current one, and if asked of the next too."""
        if not (focus := self._session.focus):
            return
        reviser = Reviser(self._session.review.project, focus.word.id)
        last = focus.word.position
        if with_next:
            last = (
                next((r.last for r in focus.sentence.ranges if r.first <= last <= r.last), last) + 1
            )
        tokens = reviser.tokens(last)
        text = "".join(token.form for token in tokens) if len(tokens) > 1 else str(tokens[0])
        help_text = tr(
            "Replace “{words}”. Spaces separate words, and a contraction is written do=de+o.",
            words=" ".join(token.form for token in tokens)[:80],
        )
        LineEditor(
            *(self._parent, tr("Words"), help_text, text),
            lambda typed: self._revise(focus, lambda reviser: reviser.replace_tokens(last, typed)),
        )

    def edit_text_columns(self) -> None:
        if not (focus := self._session.focus):
            return
        sentence = focus.sentence
        columns = (column for column in ("XPOS", "MISC") if column in sentence.columns)
        cells: dict[str, str] = {
            column: sentence.column(column)[focus.word.position - 1] for column in columns
        }
        draft = Reviser(self._session.review.project, focus.word.id).draft
        TextColumnsEditor(
            *(self._parent, f"“{focus.word.form[:40]}”", cells),
            "\n".join(restructuring.comments_of(draft)),
            lambda typed, comments: self._revise(focus, lambda r: r.set_text(typed, comments)),
        )

    def change_break(self, edit: Callable[[Reviser], list[Change]]) -> None:
        if focus := self._session.focus:
            try:
                self._revise(focus, edit)
            except VereditoError as error:
                self._session.notify(str(error))

    def _revise(self, focus: Focus, edit: Callable[[Reviser], list[Change]]) -> None:
        session = self._session
        if session.jobs.running.keys() & REWRITING:
            raise VereditoError(tr("Wait until the files have been read or written."))
        self._return_to(focus)
        was_voting = JobKind.VOTING in session.jobs.running
        session.jobs.stop(JobKind.VOTING, JobKind.LEARNING)
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            with session.changing(decided=True) as review:
                review.revise(edit, was_voting)
        finally:
            QApplication.restoreOverrideCursor()

    def _return_to(self, focus: Focus) -> None:
        """Make the word that a dialog was opened on the current one, as votes may have come in."""
        review = self._session.review
        review.pick(focus.word.id)
        now = review.focus()
        if not now or [word.id for word in now.words] != [word.id for word in focus.words]:
            raise VereditoError(tr("The sentence has changed meanwhile."))

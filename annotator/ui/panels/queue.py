"""The queue, with its filters."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.store.records import Layer, State
from annotator.store.repositories.queue import Order, QueueFilter
from annotator.ui import theme
from annotator.ui.session import Session
from annotator.ui.widgets.controls import CheckBox, Label, button, column, combo, row
from annotator.ui.widgets.word_list import WordList, state_mark
from annotator.workflow.search.concordance import Line
from engines.text.forms import key
from resources.text import marked, tr

_ORDERS = {
    marked("Riskiest first"): Order.RISK,
    marked("In text order"): Order.TEXT,
    marked("By word"): Order.WORD,
    marked("By tag pair"): Order.PAIR,
    marked("By file"): Order.FILE,
    marked("By state"): Order.STATE,
}
_STATES = {
    marked("Any state"): (),
    marked("Unseen"): (State.UNSEEN,),
    marked("Confirmed"): (State.CONFIRMED,),
    marked("Corrected"): (State.CORRECTED,),
    marked("Skipped"): (State.SKIPPED,),
    marked("Flagged"): (State.FLAGGED,),
    marked("To adjudicate"): (State.CONFLICT, State.FLAGGED),
}
_RISKS = (0, 0.02, 0.1, 0.3, 0.5)


class QueuePanel(QWidget):
    finished_typing = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._layer: Layer | None = Layer.UPOS
        self._is_grouped = False
        self._scopes: list[list[int]] = []
        self.text = QLineEdit(
            placeholderText=tr("Words or tags: que se PRON"), clearButtonEnabled=True
        )
        self.text.setAccessibleName(tr("Filter by words or tags"))
        self.order = combo(tr("Order and groups"), ((tr(name), name) for name in _ORDERS))
        self.order.setMinimumContentsLength(12)
        self.state = combo(tr("State"), ((tr(name), name) for name in _STATES))
        self.risk = combo(
            tr("Minimum risk"),
            (
                (tr("Risk ≥ {risk:.0%}", risk=risk) if risk else tr("Any risk"), risk)
                for risk in _RISKS
            ),
        )
        self.files = combo(tr("Files"))
        self.ambiguous_only = CheckBox()
        self.ambiguous_only.setToolTip(
            tr("Narrow the queue to the ambiguous words, which are underlined")
        )
        self.disagreements = CheckBox(tr("Disagreements only"))
        self._count = Label(bold=True, wrap=False)
        self._leave = button(tr("Back to the queue"), self.show_queue)
        self.list = WordList(session, tr("Queue"), shows_risk=True)
        self._filters = QWidget()
        self._filters.setLayout(
            column(row(self.text, self.order), row(self.files, self.state, self.risk))
        )
        self._typing = QTimer(self, singleShot=True, interval=250)
        self.setLayout(
            column(
                self._filters,
                row(self._count, None, self.ambiguous_only, self.disagreements, self._leave),
                self.list,
                margin=6,
            )
        )
        self._typing.timeout.connect(self.show_queue)
        self.text.textChanged.connect(lambda: self._typing.start())
        self.text.returnPressed.connect(self._chosen)
        for box in (self.order, self.state, self.risk, self.files):
            box.activated.connect(self._chosen)
        for switch in (self.ambiguous_only, self.disagreements):
            switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            switch.clicked.connect(self._chosen)
        self.list.picked.connect(self._picked)
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)
        session.replaced.connect(self._reset)
        session.reloaded.connect(self._list_files)
        session.listed.connect(self._list)
        session.moved.connect(self._follow)

    def step(self, step: int) -> None:
        with self._session.changing() as review:
            review.go(review.cursor + step)

    def show_layer(self, layer: Layer | None) -> None:
        self._layer = layer
        if layer != Layer.UPOS:
            self.text.clear()
        self._chosen()

    def clear_filters(self) -> None:
        review = self._session.review
        self._reset()
        self.ambiguous_only.setChecked(False)
        self.files.setCurrentIndex(self._scopes.index(sorted(review.documents)))
        self._chosen()

    def show_words(self, words_and_tags: list[str]) -> None:
        self._reset()
        self._layer = Layer.UPOS
        self.text.setText(" ".join(words_and_tags))
        self.text.setCursorPosition(0)
        self._chosen()

    def show_disputes(self) -> None:
        if len(self._session.review.layers) > 1:
            self._layer = None
        self.text.clear()
        self.risk.setCurrentIndex(0)
        self.disagreements.setChecked(False)
        self.state.setCurrentText(tr("To adjudicate"))
        self._chosen()

    def _scrolled(self, value: int) -> None:
        bar = self.list.verticalScrollBar()
        session = self._session
        if value and value == bar.maximum() and session.is_open and session.review.listing.extend():
            self._list()
            self.list.doItemsLayout()
            bar.setValue(value)

    def _picked(self, word_id: int) -> None:
        self._session.pick(word_id, follow=True, layer=self.list.current_layer)

    def _reset(self) -> None:
        self.text.clear()
        self._typing.stop()
        if not self._session.is_open:
            return
        review = self._session.review
        self._layer = review.filter.layer
        self.order.setCurrentIndex(list(_ORDERS.values()).index(review.filter.order))
        self.state.setCurrentIndex(0)
        self.risk.setCurrentIndex(0)
        self.disagreements.setChecked(False)

    def _list_files(self) -> None:
        review = self._session.review
        name = review.project.name_of
        scopes = [(name(document.path), [id_]) for id_, document in review.documents.items()]
        if len(scopes) > 1:
            scopes.insert(0, (tr("All {count:,} files", count=len(scopes)), list(review.documents)))
        if sorted(review.opened) not in [sorted(ids) for _, ids in scopes]:
            scopes.insert(
                0, (tr("The {count:,} files opened", count=len(review.opened)), review.opened)
            )
        self._scopes = [sorted(ids) for _, ids in scopes]
        self.files.clear()
        self.files.addItems([title for title, _ in scopes])
        shown = sorted(review.filter.documents)
        self.files.setCurrentIndex(self._scopes.index(shown) if shown in self._scopes else 0)

    def _chosen(self) -> None:
        self.show_queue()
        self.finished_typing.emit()

    def show_queue(self) -> None:
        self._typing.stop()
        with self._session.changing() as review:
            typed = self.text.text().replace(",", " ").split()
            tags = [t for part in typed for t in part.split("/") if t in review.chooser.tags]
            review.set_filter(
                QueueFilter(
                    self._scopes[self.files.currentIndex()],
                    self.ambiguous_only.isChecked(),
                    self.disagreements.isChecked(),
                    _STATES[self.state.currentData()],
                    [key(part) for part in typed if not set(part.split("/")) <= set(tags)],
                    tags,
                    self.risk.currentData(),
                    _ORDERS[self.order.currentData()],
                    self._layer,
                )
            )

    def _list(self) -> None:
        review = self._session.review
        wanted = review.filter
        groups = None
        if review.items and review.items[0].group is not None:
            groups = [self._title(item.group) for item in review.items]
        self.list.shows_risk = not review.in_spot_check
        self.list.mark = self._answer_mark if review.in_spot_check else state_mark
        layers = [item.layer for item in review.items]
        self.list.layer = layers[0] if layers else Layer.UPOS
        ids = [item.word_id for item in review.items]
        self.list.show_words(ids, groups, layers if len(set(layers)) > 1 else ())
        self._is_grouped = groups is not None
        self.order.setEnabled(wanted.layer is not None)
        self.ambiguous_only.setChecked(wanted.ambiguous_only)
        for control in (self._filters, self.ambiguous_only, self.disagreements):
            control.setVisible(not review.in_spot_check)
        if review.packet or wanted.layer != Layer.UPOS:
            self.ambiguous_only.hide()
        self._leave.setVisible(review.in_spot_check)

    def _answer_mark(self, line: Line) -> str:
        item = self._session.review.item_of((line.word.id, line.layer))
        return theme.STATE_MARKS[State(item.state)] if item else " "

    def _title(self, group: str | int | None) -> str:
        review = self._session.review
        if review.filter.order == Order.FILE:
            return review.documents[int(group or 0)].path.name
        if review.filter.order == Order.STATE:
            return tr(str(group))
        return str(group or tr("no other tag"))

    def _follow(self) -> None:
        review = self._session.review
        title = tr("Spot check") + ": " if review.in_spot_check else ""
        count = review.totals().queued_ambiguous
        self.ambiguous_only.setText(tr("Ambiguous only ({count:,})", count=count))
        if review.items:
            if self._is_grouped:
                self.list.select(review.items[review.cursor].word_id)
            else:
                self.list.select_row(review.cursor)
            self._count.setText(
                title
                + tr("{place:,} of {count:,}", place=review.cursor + 1, count=len(review.items))
                + "+" * review.listing.has_more
            )
        else:
            self._count.setText(tr("Nothing listed"))

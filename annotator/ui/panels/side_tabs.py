"""The lists beside the sentence. The arrow keys move in the one that is showing."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget

from annotator.store.records import Layer
from annotator.store.repositories.conventions import Convention
from annotator.ui.panels.concordance import ConcordancePanel
from annotator.ui.panels.inconsistencies import InconsistencyPanel
from annotator.ui.panels.log import LogPanel
from annotator.ui.panels.problems import ProblemsPanel
from annotator.ui.panels.queue import QueuePanel
from annotator.ui.session import Session
from annotator.ui.widgets.word_list import WordList
from resources.text import tr


class SideTabs(QTabWidget):
    finished_typing = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(documentMode=True)
        self._session = session
        self.queue = QueuePanel(session)
        self.concordance = ConcordancePanel(session)
        self.inconsistencies = InconsistencyPanel(session)
        self.problems = ProblemsPanel(session)
        self.log = LogPanel(session)
        self.unplaced = WordList(session, tr("Unplaced"))
        pages = {
            tr("Queue"): self.queue,
            tr("Concordance"): self.concordance,
            tr("Problems"): self.problems,
            tr("Inconsistencies"): self.inconsistencies,
            tr("Log"): self.log,
            tr("Unplaced"): self.unplaced,
        }
        for title, page in pages.items():
            self.addTab(page, title)
        self.setTabToolTip(5, tr("Reviewed words that a new version of their file no longer has"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.queue.finished_typing.connect(self.finished_typing)
        self.concordance.finished_typing.connect(self.finished_typing)
        self.currentChanged.connect(self.finished_typing)
        self.inconsistencies.chosen.connect(self.look_up)
        session.replaced.connect(lambda: self.setCurrentIndex(0))
        session.reloaded.connect(self._list_unplaced)

    def step(self, step: int) -> None:
        page = self.currentWidget()
        if isinstance(
            page,
            (QueuePanel, ConcordancePanel, ProblemsPanel, InconsistencyPanel, LogPanel, WordList),
        ):
            page.step(step)

    def hits_in_use(self) -> list[int] | None:
        """Return the concordance's hits, if that is the list being worked through.

        Among problems there are none, so that a decision stays on its word.
        """
        if self.currentWidget() is self.problems:
            return []
        return self.concordance.hit_ids if self.currentWidget() is self.concordance else None

    def look_up(self, query: str) -> None:
        self.setCurrentWidget(self.concordance)
        self.concordance.look_up(query)

    def look_up_word(self) -> None:
        if focus := self._session.focus:
            self.look_up(focus.word.key.replace(" ", "\N{OPEN BOX}"))

    def search(self) -> None:
        self.setCurrentWidget(self.concordance)
        self.concordance.text.setFocus()
        self.concordance.text.selectAll()

    def filter(self) -> None:
        self.setCurrentWidget(self.queue)
        self.queue.text.setFocus()
        self.queue.text.selectAll()

    def show_layer(self, layer: Layer | None) -> None:
        """Show a layer's queue. In the concordance, the hits are shown in that layer instead."""
        word = self._session.review.word_id
        self.queue.show_layer(layer)
        if self.currentWidget() is self.concordance and word:
            self._session.pick(word, layer=layer)
        else:
            self.setCurrentWidget(self.queue)

    def show_whole_queue(self) -> None:
        self.setCurrentWidget(self.queue)
        self.queue.clear_filters()

    def go_through(self, convention: Convention) -> None:
        self.setCurrentWidget(self.queue)
        self.queue.show_words([f"{convention.vote}/{convention.value}", *convention.words])

    def show_problems(self) -> None:
        self.setCurrentWidget(self.problems)
        self.problems.step(0)

    def adjudicate(self) -> None:
        self.setCurrentWidget(self.queue)
        self.queue.show_disputes()

    def find_inconsistencies(self) -> None:
        self.setCurrentWidget(self.inconsistencies)
        if not self.inconsistencies.table.rowCount():
            self.inconsistencies.find_all()

    def _list_unplaced(self) -> None:
        review = self._session.review
        words = review.project.words.unplaced(list(review.documents))
        self.unplaced.show_words([word.id for word in words])
        self.setTabVisible(self.indexOf(self.unplaced), bool(words))
        self.setTabVisible(self.indexOf(self.problems), not review.packet)

"""The main window: it lays out the panels, and remembers how they were left."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QStackedWidget, QWidget

from annotator.store.records import Layer
from annotator.ui import actions
from annotator.ui.background import Background
from annotator.ui.commands.engines import EngineCommands
from annotator.ui.commands.files import FileCommands
from annotator.ui.commands.review import ReviewCommands
from annotator.ui.commands.team import TeamCommands
from annotator.ui.commands.view import ViewCommands
from annotator.ui.dialogs import messages
from annotator.ui.formatting import LAYER_TITLES
from annotator.ui.menus import Menus
from annotator.ui.panels.banner import Banner
from annotator.ui.panels.job_bar import JobBar
from annotator.ui.panels.precedents import PrecedentsPanel
from annotator.ui.panels.preview import Preview
from annotator.ui.panels.sentence import SentenceView
from annotator.ui.panels.side_tabs import SideTabs
from annotator.ui.panels.status_bar import StatusBar
from annotator.ui.panels.toolbar import ToolBar
from annotator.ui.panels.verdict import VerdictPanel
from annotator.ui.panels.welcome import Welcome, title_of
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, column
from annotator.workflow import preferences
from annotator.workflow.jobs.failures import Failure
from annotator.workflow.schedule import JobKind
from resources.text import marked, tr

_BUTTONS = {
    marked("Confirm (Enter)"): "confirm",
    marked("Edit (E)"): "edit",
    marked("Skip (S)"): "skip",
    marked("Flag (F)"): "flag",
}


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.view = ViewCommands(self)
        self.session = session = Session(self, lambda: self.sentence.setFocus())
        self.background = Background(session)
        self.pages = QStackedWidget()
        self.banner = Banner(self.pages)
        self.status = StatusBar(session)
        self.tabs = SideTabs(session)
        self.sentence = SentenceView(session)
        self.verdict = VerdictPanel(session)
        self.precedents = PrecedentsPanel(session)
        below = _splitter(Qt.Orientation.Horizontal, {self.verdict: 500, self.precedents: 400})
        desk = _splitter(Qt.Orientation.Vertical, {self.sentence: 400, below: 300})
        self._workbench = _splitter(Qt.Orientation.Horizontal, {self.tabs: 450, desk: 900})
        self._splitters = (below, desk, self._workbench)

        self.files = FileCommands(self, session, self._show_preview)
        self.reviewing = ReviewCommands(self.verdict, session, self.tabs, self._queue_finished)
        self.engines = EngineCommands(self, session, self.reviewing.offer_conventions)
        self.team = TeamCommands(self, session, self.tabs.adjudicate)
        self.menus = Menus(self, actions.table(self), desk)
        self.verdict.offer({tr(text): self.menus.actions[id_] for text, id_ in _BUTTONS.items()})
        self.recent = QMenu(tr("Open &recent"), self)
        self.menus.menus[tr("&File")].insertMenu(self.menus.actions["sample"], self.recent)
        self.welcome = Welcome(self.menus.actions, self.files.open)

        self.toolbar = ToolBar(session, self.menus.actions, self.show_layer)
        self.addToolBar(self.toolbar)
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self._workbench)
        self.preview = Preview()
        self.pages.addWidget(self.preview)
        self._reloading = Label(
            tr("A file has changed on disk, and is being reloaded…"), "dim", 1.3
        )
        self._reloading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages.addWidget(self._reloading)
        self._overridden = 0
        self._tabs_width = 0  # before the concordance widened them
        layout = column(self.pages, JobBar(session.jobs))
        layout.setSpacing(0)
        layout.setStretch(0, 1)
        centre = QWidget()
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)

        self.verdict.chosen.connect(self.reviewing.candidate)
        self.precedents.download_requested.connect(self.files.add_porttinari)
        self.tabs.currentChanged.connect(self._fit_tabs)
        self.pages.currentChanged.connect(self.banner.raise_)
        self.sentence.words.dragged.connect(self.reviewing.editing.attach)
        self.tabs.finished_typing.connect(self.sentence.setFocus)
        session.noticed.connect(self.banner.add)
        session.decided.connect(self.banner.expire)
        session.jobs.started.connect(self.banner.withdraw)
        session.jobs.failed.connect(self.show_failure)
        session.replaced.connect(self._review_replaced)
        session.reloaded.connect(self._notify_of_overridden)
        session.jobs.changed.connect(self._hide_while_reloading)
        session.jobs.ended.connect(
            lambda kind: self._show_page() if kind == JobKind.OPENING else None
        )
        self._restore()
        self._review_replaced()

    def start(self, paths: list[Path]) -> None:
        self.files.open(paths)

    def show_layer(self, layer: Layer | None) -> None:
        """Show a layer's queue, or all of them. A layer that the project lacks is added."""
        review = self.session.review
        if layer and layer not in review.layers and not review.packet:
            self.engines.add_layer(layer)
        if layer is None or layer in review.layers:
            self.tabs.show_layer(layer)
        self.toolbar.show_layers()

    def _fit_tabs(self) -> None:
        """Give the concordance half of the window while it is shown."""
        tabs, desk = self._workbench.sizes()
        if self.tabs.currentWidget() is self.tabs.concordance:
            self._tabs_width = tabs
            wanted = max(tabs, (tabs + desk) // 2)
        else:
            wanted, self._tabs_width = self._tabs_width or tabs, 0
        self._workbench.setSizes([wanted, tabs + desk - wanted])

    def back_to_queue(self) -> None:
        self.banner.clear()
        self.tabs.setCurrentWidget(self.tabs.queue)
        if self.session.review.in_spot_check:
            self.tabs.queue.show_queue()
        self.tabs.step(0)
        self.sentence.setFocus()

    def show_failure(self, failure: Failure) -> None:
        """Show an error, unless its dialog is already open."""
        if messages.is_showing(self, failure.text):
            return
        if failure.damaged:
            self.files.offer_to_restore(failure.damaged, failure.text)
        else:
            messages.error(self, failure.text, failure.details)

    def show_shortcuts(self) -> None:
        self.menus.show_shortcuts()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        jobs = self.session.jobs
        unfinished = [
            kind for kind in (JobKind.TRAINING, JobKind.EXPORTING) if kind in jobs.running
        ]

        def quit_anyway() -> None:
            jobs.stop(*unfinished)
            self.close()

        if unfinished:
            event.ignore()
            question = tr(
                "“{title}” is not finished. Stop it and quit?",
                title=jobs.running[unfinished[0]].title,
            )
            messages.ask(self, question, {tr("Quit"): quit_anyway}, risky=True)
            return
        self.tabs.setCurrentWidget(self.tabs.queue)
        states = (self.saveGeometry(), *(splitter.saveState() for splitter in self._splitters))
        preferences.put_if_possible("layout", [bytes(state.data()).hex() for state in states])
        preferences.put_if_possible("zoom", self.sentence.words.zoom)
        self.shut_down()

    def shut_down(self) -> None:
        self.background.stop()
        self.session.shut_down()

    def _restore(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(QSize(1400, 860)) - QSize(16, 48))  # less the window's frame
        if room.height() < 900 and not preferences.get("layout"):
            self.setWindowState(Qt.WindowState.WindowMaximized)
        restorers = (self.restoreGeometry, *(splitter.restoreState for splitter in self._splitters))
        for restore, state in zip(restorers, preferences.get("layout", []), strict=False):
            restore(QByteArray(bytes.fromhex(state)))
        self.sentence.words.zoom = preferences.get("zoom", self.sentence.words.zoom)

    def _show_preview(self, path: Path) -> None:
        if self.preview.show_start(path):
            self.pages.setCurrentWidget(self.preview)

    def _show_page(self) -> None:
        self.pages.setCurrentWidget(self._workbench if self.session.is_open else self.welcome)

    def _hide_while_reloading(self) -> None:
        """Hide the words while they are being replaced, so that no key decides a stale one."""
        job = self.session.jobs.running.get(JobKind.RELOADING)
        is_reloading = bool(job and job.stage)
        if is_reloading != (self.pages.currentWidget() is self._reloading):
            self.menus.enable(self.session.is_open and not is_reloading, is_packet=False)
            if is_reloading:
                self.pages.setCurrentWidget(self._reloading)
            else:
                self._show_page()
                self.sentence.setFocus()

    def _notify_of_overridden(self) -> None:
        before = self._overridden
        self._overridden = self.session.review.totals().overridden
        if self._overridden > before:
            text = tr(
                "Outside edits contradict the decisions on {words}, now flagged.",
                words=tr("%n word(s)", None, self._overridden),
            )
            self.session.notify(text, tr("Put back or keep…"), self.reviewing.settle_outside_edits)

    def _review_replaced(self) -> None:
        self._overridden = 0
        session = self.session
        recent = self.files.recent()
        self.menus.enable(session.is_open, session.is_open and bool(session.review.packet))
        self._show_page()
        self.status.setVisible(session.is_open)
        self.welcome.show_recent(recent)
        self.recent.clear()
        self.recent.setEnabled(bool(recent))
        for paths in recent:
            self.recent.addAction(
                title_of(paths).replace("&", "&&"), partial(self.files.open, paths)
            )
        self.setWindowTitle("Veredito")
        if not session.is_open:
            self.banner.withdraw(JobKind.OPENING)
            return
        review = session.review
        totals = session.review.totals()
        first = review.documents[review.opened[0]].path if review.opened else review.project.path
        name = first.name if len(review.opened) == 1 else tr("%n file(s)", None, len(review.opened))
        self.setWindowTitle(f"{name} — Veredito")
        self.menus.actions["morphology"].setChecked(True)
        self.sentence.setFocus()
        if totals.voted and totals.queued and not (review.packet or review.has_decisions):
            self.reviewing.offer_conventions()  # a script has voted, and this is the first look
        if review.packet:
            self.setWindowTitle(f"{review.project.path.name} — Veredito")
            session.notify(
                tr(
                    "This packet is {reviewer}'s. Send it back when you are done.",
                    reviewer=review.reviewer,
                )
            )
        elif review.pack_fault:
            session.notify(review.pack_fault, tr("Choose pack…"), self.engines.choose_pack)
        elif totals.voted < totals.words and not any(d.vote_due for d in review.documents.values()):
            text = tr(
                "Let the engines vote on these words, and the doubtful ones will be queued for you."
            )
            session.notify(
                text, tr("Pre-annotate (Ctrl+R)"), self.engines.preannotate, until=JobKind.VOTING
            )

    def _next_layer(self) -> Layer | None:
        review = self.session.review
        others = (layer for layer in review.layers if review.filter.layer not in (None, layer))
        return next(filter(review.queued, others), None)

    def _queue_finished(self) -> None:
        text = tr("You have reached the end of this list.") + " "
        if JobKind.VOTING in self.session.jobs.running:
            self.session.notify(tr("The engines are still voting, and may queue more words."))
        elif self.session.review.in_spot_check:
            self.session.notify(text + tr("The estimate is in the status bar."))
        elif self.session.review.packet and not self.session.review.waiting_elsewhere():
            self.session.notify(
                text + tr("Send {path} back to be merged.", path=self.session.review.project.path)
            )
        elif waiting := self.session.review.waiting_elsewhere():
            self.session.notify(
                tr(
                    "This list is done, but its filters hide more of the queue: {words}.",
                    words=tr("%n word(s)", None, waiting),
                ),
                tr("Show them"),
                self.tabs.show_whole_queue,
            )
        elif layer := self._next_layer():
            show = partial(self.show_layer, layer)
            self.session.notify(text, tr(LAYER_TITLES[layer]), show, JobKind.EXPORTING)
        else:
            self.session.notify(
                text + tr("Skipped and flagged words stay in it."),
                tr("Export…"),
                self.files.export,
                JobKind.EXPORTING,
            )


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))
    return splitter

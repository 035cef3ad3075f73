"""Progress, errors left, which engines voted and where, and where the project is."""

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QStatusBar

from annotator.ui.formatting import LAYER_TITLES
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, tip
from annotator.workflow.review import estimate, spot_check
from annotator.workflow.review.choices import engine_labels
from annotator.workflow.schedule import JobKind
from resources.text import tr


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self.counts = Label()  # it wraps, and so is never cut off
        self.engines = Label(tone="dim", wrap=False)
        self.counts.setMinimumWidth(1)
        self.saved = button("", self.show_project)
        self.saved.setFlat(True)
        self.setContentsMargins(8, 0, 4, 0)
        self.addWidget(self.counts, 1)
        self._learning = Label(tr("learning…"), "dim", wrap=False)
        self._learning.hide()
        self.addPermanentWidget(self._learning)
        self.addPermanentWidget(self.engines)
        self.addPermanentWidget(self.saved)
        session.jobs.changed.connect(
            lambda: self._learning.setVisible(JobKind.LEARNING in session.jobs.running)
        )
        self._spot_check = ""
        self._idle = QTimer(self, singleShot=True, interval=400)  # no key waits for the estimate
        self._idle.timeout.connect(self._estimate)
        for changed in (session.listed, session.decided, session.reloaded):
            changed.connect(self._idle.start)
        session.replaced.connect(self._estimate)
        session.moved.connect(self._show)

    def show_project(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._session.review.project.path.parent))

    def _estimate(self) -> None:
        if self._session.is_open:
            review = self._session.review
            self._spot_check = spot_check.describe(
                review.project, review.filter.documents, review.layer
            )
            self._show()

    def _show(self) -> None:
        review = self._session.review
        focus = self._session.focus
        project = review.project
        totals = review.totals(review.layer)
        waiting = review.queued(review.layer)
        parts = [
            tr(LAYER_TITLES[review.layer]) if len(review.layers) > 1 else "",
            tr("{count:,} reviewed", count=totals.confirmed + totals.corrected),
            "" if review.in_spot_check else tr("{waiting:,} queued", waiting=waiting),
        ]
        if totals.voted < totals.words and review.layer in review.layers and not review.packet:
            words = tr("%n word(s)", None, totals.words - totals.voted)
            parts.append(tr("{words} not voted on", words=words))
        parts.append(self._spot_check)
        if not review.in_spot_check:  # its change with each answer would give the risk away
            parts.append(estimate.by_model(totals))
        self.counts.setText(" · ".join(filter(None, parts)))
        self.counts.setToolTip(tip("\n".join(filter(None, parts))))
        run = review.chooser.run(focus.word, focus.layer) if focus else None
        summary = ""
        details = ""
        if run:
            summary = (
                "⚠ " * bool(run.notices)
                + tr("%n engine(s)", None, len(run.engines))
                + f", {run.device}"
            )
            lines = (
                ", ".join(engine_labels(run)),
                tr("Pack: {pack}", pack=run.pack),
                tr("Vote: {method}", method=tr(run.method)),
                *run.notices,
            )
            details = "\n".join(lines)
        self.engines.setText(summary)
        self.engines.setToolTip(tip(details))
        self.saved.setText(tr("saved in {path}", path=project.path.name[-30:]).replace("&", "&&"))
        self.saved.setToolTip(tip(f"{project.path}\n" + tr("Click to show its folder.")))

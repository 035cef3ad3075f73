"""A row for each running job: what it is doing, the time left, and Cancel."""

from PySide6.QtWidgets import QProgressBar, QWidget

from annotator.ui.jobs import Job, Jobs
from annotator.ui.widgets.controls import Label, button, column, row
from annotator.workflow.schedule import JobKind
from resources.text import tr

_WITHOUT_ROW = (
    JobKind.LEARNING,
    JobKind.VALIDATING,
    JobKind.BACKING_UP,
)  # brief and frequent: a row would make all jump
_OFTEN_BRIEF = (JobKind.RELOADING, JobKind.SEARCHING)  # they get a row once they report


class _JobRow(QWidget):
    def __init__(self, jobs: Jobs, kind: JobKind) -> None:
        super().__init__()
        self._text = Label(wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedSize(220, 10)
        self._text.setMinimumWidth(1)
        layout = row(self._bar, self._text, None, button(tr("Cancel"), lambda: jobs.cancel(kind)))
        layout.setContentsMargins(10, 3, 10, 3)
        layout.setSpacing(10)
        self.setLayout(layout)

    def show_job(self, job: Job) -> None:
        parts = dict.fromkeys((job.title, job.stage, job.time_left))
        self._text.setText(" · ".join(filter(None, parts)))
        self._bar.setMaximum(1000 if job.done else 0)
        self._bar.setValue(int(1000 * job.done))


class JobBar(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._layout = column()
        self._rows: dict[JobKind, _JobRow] = {}
        self._layout.setSpacing(0)
        self.setLayout(self._layout)
        jobs.changed.connect(self._update)

    def _update(self) -> None:
        for kind in self._rows.keys() - self._jobs.running.keys():
            self._rows[kind].hide()
            self._rows.pop(kind).deleteLater()
        for kind, job in self._jobs.running.items():
            if kind in _WITHOUT_ROW or (kind in _OFTEN_BRIEF and not job.stage):
                continue
            if kind not in self._rows:
                self._rows[kind] = _JobRow(self._jobs, kind)
                self._layout.addWidget(self._rows[kind])
            self._rows[kind].show_job(job)

"""How far the review has come."""

from PySide6.QtWidgets import QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import row
from annotator.ui.widgets.plots import Bars
from annotator.workflow.review.progress import Progress
from resources.text import tr


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, progress: Progress) -> None:
        super().__init__(parent, tr("Progress"))
        legend = (tr("reviewed"), tr("left in the queue"))
        by_file = dict(sorted(progress.by_file.items(), key=lambda item: -item[1][1]))
        corrections = {pair: [count] for pair, count in progress.corrections.most_common()}
        agreement = {tr(engine): [share] for engine, share in progress.agreement.items()}
        hours = {f"{hour[:10]} {hour[11:]}h": [count] for hour, count in reversed(progress.by_hour)}
        self.plots = [
            Bars(tr("By file, most left first"), by_file, legend),
            Bars(tr("By word"), progress.by_word, legend),
            Bars(tr("Corrections"), corrections),
            Bars(tr("Agreement with the reviewer"), agreement, form=".0%"),
            Bars(tr("Decisions per hour"), hours),
        ]
        self.offer_to_save([plot.table() for plot in self.plots])
        self.lay_out(row(*self.plots[:2]), row(*self.plots[2:]), size=(1120, 660))

"""An evaluation, with plots."""

import math

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidget, QTabWidget, QWidget

from annotator.ui import theme
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import Label, column, row, table
from annotator.ui.widgets.plots import Bars, Lines
from annotator.workflow.training import report
from annotator.workflow.training.metrics import Report
from resources.text import tr


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, figures: Report) -> None:
        super().__init__(parent, tr("Evaluation"))
        errors = {
            report.voter_title(figures, tagger): [
                1 - (1 if scores[part] is None else scores[part]) for part in ("ambiguous", "all")
            ]
            for tagger, scores in figures["accuracy"].items()
        }
        curves = {
            report.subset_title(name): [(point["share"], point["accuracy"]) for point in curve]
            for name, curve in figures["review"].items()
        }
        bands = {
            report.band_title(band): (
                band["expected"],
                band["errors"],
            )
            for band in figures["calibration"]["all"]["bins"]
        }
        worst = {word["word"]: [word["errors"]] for word in figures["worst_words"]}
        pages = {
            "accuracy": (
                tr("Accuracy"),
                Bars(tr("Error rate"), errors, (tr("ambiguous words"), tr("all words")), ".2%"),
            ),
            "review": (
                tr("Review effort"),
                Lines(tr("Accuracy against share reviewed"), curves, ".0%", ".2%"),
            ),
            "calibration": (
                tr("Calibration"),
                Bars(tr("Errors by band of risk"), bands, (tr("expected"), tr("made"))),
            ),
            "worst": (tr("Words with most errors"), Bars(tr("Errors"), worst)),
            "overlap": (tr("Shared errors"), None),
            "confusion": (tr("Confusion"), None),
            "layers": (tr("Other layers"), None),
            "layer-review": (tr("Their review effort"), None),
        }
        self.tabs = QTabWidget()
        for name, content in report.tables(figures).items():
            (title, plot) = pages[name]
            view = table(content)
            page = QWidget()
            if name in ("overlap", "confusion"):
                shade_counts(view, diagonal=name == "overlap")
            body = row(view, plot) if plot else row(view)
            body.setStretch(0, 1)
            body.setStretch(1, 1)
            page.setLayout(column(Label(content.title, bold=True), body, margin=8))
            self.tabs.addTab(page, title)
        heading = report.heading(figures)
        warnings = [Label(f"⚠ {line}", "warning", bold=True) for line in heading[2:]]
        self.offer_to_save(list(report.tables(figures).values()), heading)
        self.lay_out(Label("\n".join(heading[:2])), *warnings, self.tabs, size=(1120, 660))


def shade_counts(view: QTableWidget, diagonal: bool) -> None:
    """Shade a table's cells, darker for larger counts."""
    items = [
        item
        for r in range(view.rowCount())
        for c in range(1, view.columnCount())
        if (item := view.item(r, c)) and item.text().isdigit() and (diagonal or c != r + 1)
    ]
    most = max((int(item.text()) for item in items), default=1)
    for item in items:
        shade = QColor(theme.colours(view.palette()).accent)
        shade.setAlphaF(0.55 * math.sqrt(int(item.text()) / most))
        item.setBackground(shade)
    view.setAlternatingRowColors(False)

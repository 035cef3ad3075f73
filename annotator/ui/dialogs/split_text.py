"""Choosing how plain text is split into sentences, with a preview."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import Label, combo, line_edit
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.raw_text import SplitOptions
from engines.packs.pack import Pack
from engines.text.layout import Split
from resources.text import marked, tr

_SPLITS = {
    Split.AUTO: marked("Automatic"),
    Split.LINES: marked("Each line is a sentence"),
    Split.TEXT: marked("Running text: lines may be wrapped"),
}
_PREVIEW_SENTENCES = 60
_PREVIEW_WORDS = 200  # of each


class SplitTextDialog(Dialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, texts: Sequence[Path], pack: Pack, split: str) -> None:
        super().__init__(parent, tr("Split text into sentences"), tr("Split and open"))
        self._text = texts[0]
        self._pack = pack
        self._start: str | None = None
        self.split = combo(tr("Lines"), ((tr(name), str(s)) for s, name in _SPLITS.items()))
        self.split.setCurrentIndex(self.split.findData(str(split)))
        self.abbreviations = line_edit(
            tr("Your abbreviations"),
            tr("Any that the preview breaks, separated by spaces"),
            " ".join(raw_text.own_abbreviations()),
        )
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName(tr("Preview"))
        form = QFormLayout()
        form.addRow(tr("Lines"), self.split)
        form.addRow(tr("Your abbreviations"), self.abbreviations)
        caption = tr(
            "The start of {name}. The choice applies to {files}.",
            name=self._text.name,
            files=tr("%n file(s)", None, len(texts)),
        )
        self.lay_out(form, Label(caption, "dim"), self.preview, size=(820, 560))
        self._typing = QTimer(self, singleShot=True, interval=250)
        self._typing.timeout.connect(self._show_preview)
        self.abbreviations.textChanged.connect(lambda: self._typing.start())
        self.split.currentIndexChanged.connect(self._show_preview)
        self.accepted.connect(self._choose)
        self._show_preview()

    def _options(self) -> SplitOptions:
        return SplitOptions(
            self.split.currentData(), self.abbreviations.text().replace(",", " ").split()
        )

    def _show_preview(self) -> None:
        try:
            self._start = self._start or raw_text.read_start(self._text)
            found = raw_text.sentences(self._start, self._pack, self._options())
            lines = [
                f"{number}.  " + " ".join(w for t in tokens[:_PREVIEW_WORDS] for w in t.words)
                for number, (tokens, _) in enumerate(islice(found, _PREVIEW_SENTENCES), 1)
            ]
        except EXPECTED_ERRORS as error:
            lines = [describe(error)]
        self.preview.setPlainText("\n\n".join(lines))

    def _choose(self) -> None:
        raw_text.save_abbreviations(self._options().abbreviations)
        self.chosen.emit(self._options())

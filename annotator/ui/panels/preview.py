"""The start of a file, to read while it is being imported."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit

from annotator.corpus.reader import read_file
from annotator.ui import theme
from annotator.ui.widgets.controls import with_text_size
from annotator.workflow.jobs.failures import EXPECTED_ERRORS
from resources.text import tr

_SENTENCES = 150
_LARGE_BYTES = 5_000_000  # a smaller file is open before one could read a line


class Preview(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        with_text_size(self, lambda: self.setFont(theme.scaled(QApplication.font(), 1.3)))
        self.document().setDocumentMargin(24)
        self.setAccessibleName(tr("The start of the file"))

    def show_start(self, path: Path) -> bool:
        """Show a large file's first sentences, and tell whether there were any."""
        self.clear()
        with suppress(*EXPECTED_ERRORS):
            if path.is_file() and path.stat().st_size > _LARGE_BYTES:
                texts = (sentence.text()[:1000] for sentence in islice(read_file(path), _SENTENCES))
                self.setPlainText("\n\n".join(texts))
        return not self.document().isEmpty()

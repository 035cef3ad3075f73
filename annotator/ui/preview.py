"""The start of a file, to read while it is being imported."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QFrame, QPlainTextEdit

from annotator.corpus.reader import read_file
from annotator.ui import theme
from annotator.workflow.monitor import EXPECTED_ERRORS

_SENTENCES = 150
_LARGE_BYTES = 5_000_000  # a smaller file is open before one could read a line


class Preview(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.scaled(self.font(), 1.3))
        self.document().setDocumentMargin(24)
        self.setAccessibleName("The start of the file")

    def show_start(self, path: Path) -> bool:
        """False if there is nothing worth showing. The import will name any fault."""
        self.clear()
        with suppress(*EXPECTED_ERRORS):
            if path.is_file() and path.stat().st_size > _LARGE_BYTES:
                texts = (sentence.text()[:1000] for sentence in islice(read_file(path), _SENTENCES))
                self.setPlainText("\n\n".join(texts))
        return not self.document().isEmpty()

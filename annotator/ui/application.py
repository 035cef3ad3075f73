"""Starting Qt."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from annotator.ui import dialogs
from annotator.ui.window import MainWindow
from annotator.workflow.monitor import EXPECTED_ERRORS, describe


def run(paths: list[Path]) -> int:
    application = QApplication(["Veredito"])
    application.setApplicationName("Veredito")
    application.setWindowIcon(QIcon(str(resources.ICON)))
    application.setStyle("Fusion")  # the one style that follows light and dark on every system
    window = MainWindow()

    def show_error(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, EXPECTED_ERRORS):
            dialogs.error(window, describe(error))
        else:
            details = "".join(traceback.format_exception(kind, error, trace))
            dialogs.error(window, f"Something unexpected went wrong: {error!r}", details)

    sys.excepthook = show_error
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit(130))
    heartbeat = QTimer(window, interval=250)  # Python sees signals only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    application.aboutToQuit.connect(window.session.shut_down)
    window.show()
    window.start(paths)
    return application.exec()

"""Starting Qt."""

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from annotator.ui import translation
from annotator.ui.window import MainWindow
from annotator.workflow.jobs.failures import failure_of


def run(paths: list[Path], cannot_start: Callable[[], object]) -> int:
    """Run the window. Call `cannot_start` if Qt is about to abort for lack of a library."""

    def relay(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        print(text, file=sys.stderr)
        if kind == QtMsgType.QtFatalMsg:
            cannot_start()

    qInstallMessageHandler(relay)
    application = QApplication(["Veredito"])
    qInstallMessageHandler(None)
    application.setApplicationName("Veredito")
    application.setWindowIcon(QIcon(str(resources.ICON)))
    application.setStyle("Fusion")  # the one style that follows light and dark on every system
    translation.install(application)
    window = MainWindow()
    sys.excepthook = lambda kind, error, trace: window.show_failure(failure_of(error))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit(130))
    heartbeat = QTimer(window, interval=250)  # Python sees signals only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    gc.freeze()  # looking for cycles among all that is imported would hold a key up
    window.show()
    window.start(paths)
    status = application.exec()
    window.hide()
    window.shut_down()
    window.session.scheduler.finish()
    return status

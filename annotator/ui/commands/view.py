"""The size of the text, the theme, the language, and help."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from annotator import __version__
from annotator.corpus.ud import guidelines_url
from annotator.ui import theme, translation
from annotator.ui.dialogs.manual import ManualDialog
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import Label, combo
from annotator.workflow import preferences
from annotator.workflow.jobs import failures
from annotator.workflow.review.focus import Focus
from resources.text import tr

_SIZES = (0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5, 1.75, 2)  # against the system's


class ViewCommands:
    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self._system_font = QApplication.font()
        self._size: float = 1
        self.set_text_size(preferences.get("text-size", 1))
        self._system_palette = QApplication.palette()
        self._is_system_dark = theme.is_dark(QApplication.palette())
        if preferences.get("dark") not in (None, self._is_system_dark):
            self.switch_theme()

    def switch_theme(self) -> None:
        """Change between light and dark. Back at the system's own, it follows the system again."""
        dark = not theme.is_dark(QApplication.palette())
        is_own = dark == self._is_system_dark
        QApplication.setPalette(self._system_palette if is_own else theme.palette_for(dark))
        preferences.put_if_possible("dark", None if is_own else dark)

    def manual(self) -> None:
        ManualDialog(self._parent).open()

    def guidelines(self, focus: Focus | None) -> None:
        """Open UD's page on the current cell's label."""
        if focus:
            QDesktopServices.openUrl(QUrl(guidelines_url(focus.layer, focus.cell.value)))

    def step_text_size(self, step: int) -> None:
        index = _SIZES.index(self._size) + step
        self.set_text_size(_SIZES[max(0, min(index, len(_SIZES) - 1))])

    def set_text_size(self, size: float) -> None:
        if size in _SIZES and size != self._size:
            self._size = size
            QApplication.setFont(theme.scaled(self._system_font, size))
            preferences.put_if_possible("text-size", size)

    def choose_language(self) -> None:
        names = {"": tr("The system's language"), **translation.LANGUAGES}
        box = combo(tr("Language"), ((name, code) for code, name in names.items()))
        box.setCurrentIndex(max(0, box.findData(preferences.get("language"))))
        dialog = Dialog(self._parent, tr("Language"), tr("Save"))
        dialog.lay_out(
            box, Label(tr("It applies when Veredito next starts."), "dim"), size=(380, 0)
        )
        dialog.accepted.connect(lambda: preferences.put("language", box.currentData()))
        dialog.open()

    def about(self) -> None:
        dialog = Dialog(self._parent, tr("About Veredito"))
        dialog.lay_out(
            Label(f"Veredito {__version__}", size=1.4, bold=True),
            Label(
                tr(
                    "The code is under the MIT licence. The built-in pack is under CC BY-SA 4.0, "
                    "and derives from Porttinari, DANTEStocks, PortiLexicon-UD and other public "
                    "texts, which the manual credits."
                )
            ),
            Label(
                tr("Preferences, packs and backups: {preferences}", preferences=preferences.home()),
                "dim",
            ),
            Label(tr("Unexpected errors: {failures}", failures=failures.log_file()), "dim"),
        )
        dialog.open()

"""The window's language: the user's choice, or else the system's."""

from functools import cache

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication, QLibraryInfo, QLocale, QTranslator

import resources
from annotator.workflow import preferences
from resources import text

LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}
# Qt's own catalogue lacks these.
QT_TRANSLATE_NOOP("QFileDialog", "&Look in:")
QT_TRANSLATE_NOOP("QFileDialog", "Files of &type:")


class Translated(text.Language):
    def __init__(self, code: str) -> None:
        self._code = code
        locale = QLocale(code)
        self.separators = locale.groupSeparator() + locale.decimalPoint()

    def translate(self, text: str, n: int | None = None) -> str:
        found = _catalogue(self._code).translate("", text, None, -1 if n is None else n)
        return found or super().translate(text, n)


def install(application: QCoreApplication) -> None:
    code = preferences.get("language")
    if code not in LANGUAGES:
        code = of_system()
    QLocale.setDefault(QLocale(code))
    text.use(text.Language() if code == "en" else Translated(code))
    qt = QTranslator(application)  # for Qt's own buttons, key names and file dialogs
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != "en" and qt.load(f"qtbase_{code}", folder):
        application.installTranslator(qt)
        application.installTranslator(_catalogue(code))


def of_system() -> str:
    """Return the first of the system's languages that Veredito has, in any country's form."""
    spoken = {code[:2]: code for code in LANGUAGES}
    wanted = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((spoken[name] for name in wanted if name in spoken), "en")


@cache
def _catalogue(code: str) -> QTranslator:
    catalogue = QTranslator()
    catalogue.load(str(resources.TRANSLATIONS / f"{code}.qm"))
    return catalogue

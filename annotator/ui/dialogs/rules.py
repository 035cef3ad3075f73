"""A project's own validation rules: patterns that must not occur."""

from PySide6.QtWidgets import QListWidget, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button
from annotator.workflow.schedule import JobKind
from resources.text import tr


class RulesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Validation rules"))
        self._session = session
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Validation rules"))
        self.buttons.addButton(
            button(tr("Remove"), self._remove), self.buttons.ButtonRole.ActionRole
        )
        note = tr(
            "Each match of these patterns is a problem. To add one, search for it and "
            "choose Save as a rule."
        )
        self.lay_out(Label(note), self.list, size=(680, 360))
        self._show()

    def _show(self) -> None:
        self._rules = self._session.review.project.settings().rules
        self.list.clear()
        self.list.addItems([f"{name}:  {pattern}" for name, pattern in self._rules.items()])
        self.list.setCurrentRow(0)

    def _remove(self) -> None:
        if self._rules:
            self._session.jobs.stop(JobKind.VALIDATING)
            self._session.review.save_rule(list(self._rules)[self.list.currentRow()], None)
            self._show()

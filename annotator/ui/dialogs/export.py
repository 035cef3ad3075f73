"""What an export wrote, and the words that now need a tree edit."""

from PySide6.QtWidgets import QApplication, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.project import export
from resources.text import tr


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, summary: export.Summary) -> None:
        super().__init__(parent, tr("Exported"))
        files = summary.files
        where = (
            str(files[0])
            if len(files) == 1
            else tr("{count:,} files, such as {files}", count=len(files), files=files[0])
        )
        self.text = Label("\n".join(summary.lines()))
        parts: list[QWidget] = [Label(tr("Written: {where}", where=where), bold=True), self.text]
        if summary.tree_edits:
            edits = sorted(summary.tree_edits, key=lambda edit: edit.fault)
            self.edits = WordList(session, tr("Words that need a tree edit"))
            self.edits.show_words([edit.word_id for edit in edits], [edit.fault for edit in edits])
            self.edits.picked.connect(session.pick)
            text = "\n".join(map(str, summary.tree_edits))
            copy = button(
                tr("Copy with files and lines"), lambda: QApplication.clipboard().setText(text)
            )
            self.buttons.addButton(copy, self.buttons.ButtonRole.ActionRole)
            parts += [
                Label(
                    tr("To edit in the tree: {words}", words=tr("%n word(s)", None, len(edits))),
                    "warning",
                    bold=True,
                ),
                self.edits,
            ]
        self.lay_out(*parts, size=(720, 520 if summary.tree_edits else 0))

"""Asking what to train a pack on, and with what."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import CheckBox, Label, PathField, line_edit
from annotator.workflow import preferences
from annotator.workflow.training import bertimbau, train
from engines import registry
from resources.text import tr


class TrainDialog(Dialog):
    requested = Signal(train.Request)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Train a pack"), tr("Train"))
        self.gold = PathField(tr("Gold data"), tr("A tagged CoNLL-U file, or a folder of them"))
        self.dev = PathField(tr("Dev file"), tr("Optional: otherwise some sentences are held out"))
        self.output = PathField(
            tr("Pack folder"), tr("Optional: otherwise among your packs"), folder=True
        )
        self.encoder = line_edit(
            tr("Encoder"), tr("BERTimbau for Portuguese, else XLM-R; or a name or folder")
        )
        self.engines = {}
        grid = QGridLayout()
        for number, (name, entry) in enumerate(
            e for e in registry.ENGINES.items() if e[0] != "udpipe2"
        ):
            self.engines[name] = CheckBox(tr(entry.title) + " *" * entry.needs_encoder)
            self.engines[name].setChecked(name in registry.DEFAULT)
            self.engines[name].toggled.connect(self._check)
            grid.addWidget(self.engines[name], number % 5, number // 5)
        form = QFormLayout()
        form.addRow(tr("Gold data"), self.gold)
        form.addRow(tr("Dev file"), self.dev)
        form.addRow(tr("Pack folder"), self.output)
        form.addRow(tr("Engines"), grid)
        form.addRow(tr("Encoder"), self.encoder)
        note = tr(
            "* Needs the encoder, which is downloaded once: 438 MB for BERTimbau, 1,130 MB for "
            "XLM-R. Training runs in the background, and you can keep reviewing."
        )
        self.lay_out(form, Label(note, "dim"), size=(660, 0))
        self.gold.edit.textChanged.connect(self._check)
        self.accepted.connect(self._request)
        self._check()

    def _chosen(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.engines.items() if box.isChecked())

    def _check(self) -> None:
        self.main_button.setEnabled(bool(self.gold.path() and self._chosen()))

    def _request(self) -> None:
        gold = self.gold.path() or Path()
        self.requested.emit(
            train.Request(
                [gold],
                self.output.path() or preferences.new_pack_folder(gold.stem),
                self.dev.path(),
                self._chosen(),
                self.encoder.text().strip() or None,
            )
        )


class SetUpDialog(Dialog):
    requested = Signal(bertimbau.Request)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Set up BERTimbau"), tr("Download and train"))
        self.gold = PathField(
            tr("Gold data"), tr("Optional: your own gold file, in place of Porttinari")
        )
        self.lay_out(
            Label(tr("BERTimbau is a transformer made for Portuguese."), bold=True),
            Label(
                bertimbau.offer()
                + " "
                + tr(
                    "You can keep reviewing meanwhile. If the pack scores well, it becomes "
                    "the default for new projects. None of your text leaves this machine."
                )
            ),
            self.gold,
        )
        self.accepted.connect(lambda: self.requested.emit(bertimbau.Request(self.gold.path())))

"""Which of a pack's engines vote, how, and where."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import CheckBox, Label, column, combo, line_edit
from annotator.workflow.packs import EngineChoice
from annotator.workflow.training.report import percent
from engines.packs.pack import Pack
from engines.registry import ENGINES
from engines.runtime import DEVICES, Server
from engines.voting.ensemble import REMOTE
from resources.text import tr


class EnginesDialog(Dialog):
    chosen = Signal(EngineChoice)

    def __init__(self, parent: QWidget, pack: Pack, choice: EngineChoice) -> None:
        super().__init__(parent, tr("Engines and vote"), tr("Save"))
        self.engines = {}
        for name, member in pack.manifest.engines.items():
            if name != REMOTE:
                encoder = pack.encoders.get(name)
                title = tr(ENGINES[name].title) + (f" · {Path(encoder).name}" if encoder else "")
                box = CheckBox(
                    tr(
                        "{engine} ({score}% on dev)",
                        engine=title.replace("&", "&&"),
                        score=percent(member.scores.dev_accuracy),
                    )
                )
                box.setChecked(choice.engines is None or name in choice.engines)
                box.toggled.connect(lambda: self.main_button.setEnabled(bool(self._checked())))
                self.engines[name] = box
        self.method = combo(
            tr("Vote"),
            (
                (tr("Fitted: the most accurate"), "fitted"),
                (tr("Majority: one engine, one vote"), "majority"),
            ),
        )
        self.method.setCurrentIndex(self.method.findData(choice.method))
        self.device = combo(tr("Device"), ((device, device) for device in DEVICES))
        self.device.setCurrentText(choice.device)
        server = choice.server or Server("")
        self.server = line_edit(
            tr("UDPipe 2 server"), tr("None. Naming one sends your words to it"), server.url
        )
        self.model = line_edit(
            tr("Its model"), tr("That of the pack's language"), server.model or ""
        )
        form = QFormLayout()
        form.addRow(tr("Pack"), Label(f"{pack.manifest.name}\n{pack.folder}"))
        form.addRow(tr("Engines"), column(*self.engines.values()))
        form.addRow(tr("Vote"), self.method)
        form.addRow(tr("Device"), self.device)
        form.addRow(tr("UDPipe 2 server"), self.server)
        form.addRow(tr("Its model"), self.model)
        self.lay_out(form, Label(tr("These apply from the next pre-annotation on."), "dim"))
        self.accepted.connect(self._choose)

    def _checked(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.engines.items() if box.isChecked())

    def _choose(self) -> None:
        url = self.server.text().strip()
        checked = self._checked()
        server = Server(url, self.model.text().strip() or None) if url else None
        engines = None if len(checked) == len(self.engines) else checked + (REMOTE,) * bool(server)
        self.chosen.emit(
            EngineChoice(engines, self.device.currentText(), self.method.currentData(), server)
        )

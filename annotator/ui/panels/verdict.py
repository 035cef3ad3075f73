"""The candidates for the current word, who voted for each, and what choosing it would change."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from annotator.store.records import CHOICES, Action, Layer, State
from annotator.ui import theme
from annotator.ui.formatting import author, describe_decision, describe_problem, percent
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, column, row, tip, with_text_size
from annotator.workflow.review.candidates import Choice, title_of
from annotator.workflow.review.focus import Focus
from resources.tag_guide import TAG_GUIDE
from resources.text import marked, tr

MAX_KEYS = 9
_QUESTIONS = {
    Layer.LEMMA: marked("The lemma of “{form}”"),
    Layer.FEATS: marked("The features of “{form}”"),
    Layer.TREE: marked("The head and relation of “{form}”"),
}


class _Bar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self.setFixedSize(84, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours(self.palette())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.line)
            painter.fillRect(QRect(0, 0, round(self.share * self.width()), 10), colours.accent)


class _Candidate(QWidget):
    chosen = Signal(int)

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._is_current = False
        self.tag = Label(size=1.25, bold=True, wrap=False)
        self.value = Label(size=1.1, bold=True)  # in the other layers, whose values are long
        self.value.setMinimumWidth(1)
        self.voters = Label()
        self._bar = _Bar()
        self._share = Label(wrap=False)
        self._guide = Label(tone="dim", size=0.92)
        self.changes = Label(tone="settled", size=0.92)
        self.objection = Label(tone="warning", size=0.92, bold=True)
        key = Label(str(number + 1), "accent", 1.25, bold=True, wrap=False)
        top = row(key, self.tag, self._bar, self._share, self.voters, self.value)
        top.setStretch(4, 1)
        top.setStretch(5, 1)
        top.setSpacing(6)
        notes = column(self._guide, self.changes, self.objection)

        def fit() -> None:
            self.tag.setMinimumWidth(self.tag.fontMetrics().horizontalAdvance("CCONJ  "))
            self._share.setMinimumWidth(round(2.1 * theme.line_height()))
            key.setFixedWidth(key.fontMetrics().height())
            notes.setContentsMargins(key.width() + 6, 0, 0, 0)

        with_text_size(self, fit)
        layout = column(top, notes, margin=5)
        layout.setSpacing(1)
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_choice(self, choice: Choice, focus: Focus, portuguese: bool) -> None:
        self._is_current = choice.value == focus.cell.value
        is_tag = focus.layer == Layer.UPOS
        self.tag.setText(choice.title if is_tag else "")
        self.tag.setVisible(is_tag)
        self.value.show_text("" if is_tag else choice.title[:300])
        self.voters.setVisible(is_tag)
        self._bar.share = choice.probability or 0
        self._bar.setVisible(choice.probability is not None)
        self._share.setText("" if choice.probability is None else percent(choice.probability))
        own = [*choice.people, *[tr("the file")] * (choice.value == focus.cell.file_value)]
        names = ", ".join(own + choice.engines)
        everyone = len(choice.engines) == len(focus.engines if is_tag else focus.ballots) > 2
        self.voters.setText(
            ", ".join([*own, tr("all {count} engines", count=len(choice.engines))])
            if everyone
            else names
        )
        self.voters.setToolTip(tip(names))
        guide, example = TAG_GUIDE.get(choice.value if is_tag else "", ("", ""))
        guide = tr(guide) + f": “{example}”" * bool(example and portuguese)
        self._guide.show_text(guide if is_tag else self.voters.text())
        self.changes.show_text("; ".join(choice.changes))
        self.objection.show_text(f"⚠ {choice.objection}" if choice.objection else "")
        spoken = (choice.title, self._share.text(), self.voters.text(), choice.objection)
        self.setAccessibleName(f"{self._number + 1}: {', '.join(filter(None, spoken))}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_current:
            colours = theme.colours(self.palette())
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), colours.selected)
                painter.fillRect(QRect(0, 0, 3, self.height()), colours.accent)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self.chosen.emit(self._number)


class VerdictPanel(QWidget):
    chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title = Label(size=1.15, bold=True)
        self.tree = Label(tone="dim")
        self.problems = Label(tone="warning", size=0.92, bold=True)
        self.notes = Label(tone="dim", size=0.92)
        self.candidates = [_Candidate(number) for number in range(MAX_KEYS)]
        page = QWidget()
        listing = column(self.problems, *self.candidates, self.notes, None)
        listing.setSpacing(2)
        page.setLayout(listing)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(page)
        area.setAccessibleName(tr("Candidates"))
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._buttons = row()
        for label in (self.title, self.tree):
            label.setMinimumWidth(1)
        self.setLayout(column(self.title, self.tree, area, self._buttons, margin=8))
        for candidate in self.candidates:
            candidate.chosen.connect(self.chosen)
        session.moved.connect(self._show)

    def offer(self, actions: Mapping[str, QAction]) -> None:
        for text, action in actions.items():
            self._buttons.addWidget(button(text, action.trigger))

    def _show(self) -> None:
        focus = self._session.focus
        choices = focus.candidates if focus else []
        portuguese = self._session.review.chooser.language == "pt"
        for number, candidate in enumerate(self.candidates):
            candidate.setVisible(number < len(choices))
            if focus and number < len(choices):
                candidate.show_choice(choices[number], focus, portuguese)
        self.title.setText(f"\N{LEFT-TO-RIGHT MARK}{_title(focus)}" if focus else "")
        # A screen reader says it, since the keyboard stays where it is from word to word.
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.title.text()))
        self.tree.show_text(_other_layers(focus) if focus else "")
        own = (p for p in focus.problems if p.word_id == focus.word.id) if focus else ()
        self.problems.show_text("\n".join(describe_problem(*p[3:]) for p in own))
        self.notes.show_text("\n".join(_notes(focus)) if focus else "")


def _title(focus: Focus) -> str:
    cell = focus.cell
    form = focus.word.form[:40]
    value = cell.value and title_of(focus.layer, cell.value, focus.words)[:40]
    if focus.layer == Layer.UPOS:
        parts = [
            tr("“{form}” is {tag}", form=form, tag=value)
            if value
            else tr("“{form}” has no tag", form=form)
        ]
    else:
        parts = [tr(_QUESTIONS[focus.layer], form=form)]
    if cell.invalid and cell.value == cell.file_value:
        parts.append(tr("an invalid tag"))
    elif cell.risk is not None and cell.chosen is None:
        parts.append(tr("risk {risk}", risk=percent(cell.risk)))
    if cell.state != State.UNSEEN:
        parts.append(f"{theme.STATE_MARKS[State(cell.state)]} {tr(cell.state)}")
    return " · ".join(parts)


def _other_layers(focus: Focus) -> str:
    values = {layer: focus.word.value(layer) for layer in Layer if layer != focus.layer}
    titles = {
        layer: title_of(layer, v, focus.words)[:200]
        for layer, v in values.items()
        if v and v != "_"
    }
    if Layer.LEMMA in titles:
        titles[Layer.LEMMA] = tr("lemma “{lemma}”", lemma=titles[Layer.LEMMA][:40])
    return " · ".join(titles.values())


def _notes(focus: Focus) -> list[str]:
    cell = focus.cell
    notes = []
    if cell.run_id is None and not cell.assigned:
        notes.append(tr("The engines have not voted on this word yet."))
    if cell.convention:
        notes.append(tr("A convention that was kept gives it {tag}.", tag=cell.vote_value))
    elif cell.constrained:
        notes.append(tr("These probabilities take the word's other layers into account."))
    elif cell.encoded_original_vote:
        notes.append(tr("These probabilities include what was learned from your decisions."))
    if silent := [engine for engine, tag in focus.ballots.items() if tag is None]:
        notes.append(tr("No vote from {names}.", names=", ".join(silent)))
    spared = [engine for engine in focus.engines if engine not in focus.ballots]
    if spared and focus.layer == Layer.UPOS:
        notes.append(
            tr(
                "Not asked, since the others were sure of this passage: {names}.",
                names=", ".join(spared),
            )
        )
    shown = {choice.value for choice in focus.candidates}
    notes += [
        tr("{engine} says {tag}.", engine=engine, tag=t)
        for engine, t in focus.ballots.items()
        if t and t not in shown and focus.layer == Layer.UPOS
    ]
    if (vote := cell.vote) and vote.affixes:
        share, affixes = vote.affixes
        top = ", ".join(f"{ngram} {percent(weight)}" for ngram, weight in affixes) or tr(
            "none frequent enough"
        )
        notes.append(tr("Affixes ({share:.0%} of the gate): {top}", share=share, top=top))
    latest = {(d.reviewer, d.layer, d.action in CHOICES): d for d in focus.history}
    for decision in latest.values():
        if (
            decision.action not in (Action.DERIVE, Action.CLEAR)
            or focus.word.cells[decision.layer].overridden
        ):
            what = f"{tr(decision.action)} {describe_decision(decision, with_old=False)}".strip()
            notes.append(
                f"{author(decision)}: {what}" + (f" — {decision.note}" if decision.note else "")
            )
    if focus.needs_ruling:
        notes.append(tr("A choice made now is a ruling, and outranks the others."))
    return notes

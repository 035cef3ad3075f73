"""The one rule for what a cell's decisions come to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from annotator.store.records import CHOICES, Action, Change, Decision, Layer, State


class ReviewState(NamedTuple):
    chosen: str | None = None
    verdict: str | None = None
    mark: str | None = None
    retagged: bool = False
    overridden: bool = False  # an outside edit contradicts a decision
    steps: Collection[int] = ()  # whose choices give `chosen`


def word_states(
    histories: Mapping[str, Sequence[Decision]],
    file_values: Mapping[str, str | None],
    detached: Collection[int] = (),
) -> dict[str, ReviewState]:
    """Return the state of each of a word's cells that has a history.

    A word is flagged through its tag, so an overridden cell of another layer flags the tag too.
    The `detached` decisions name a head that has left the sentence.
    """
    tag = cell_state(histories.get(Layer.UPOS, ()), file_values[Layer.UPOS])
    states = {
        layer: cell_state(history, _stated(layer, file_values[layer]), tag.steps, detached)
        for layer, history in histories.items()
        if layer != Layer.UPOS
    }
    if any(state.overridden for state in states.values()):
        tag = tag._replace(mark=State.FLAGGED, overridden=True)
    return states | {Layer.UPOS: tag}


def cell_state(
    decisions: Sequence[Decision],
    file_value: str | None,
    tag_steps: Collection[int] = (),
    detached: Collection[int] = (),
) -> ReviewState:
    """Return a cell's state from its decisions that are not undone, in the order of their steps.

    Its value is the latest ruling, else the value on which its reviewers' latest choices agree,
    else a value derived in one of the `tag_steps`. A decision that an outside edit contradicts is
    passed over, and flags the cell until someone rules, reinstates it or accepts the edit.
    A person's flag stays until its author chooses, or someone rules.
    """
    if not decisions:
        return ReviewState()
    edited, given_up = _edited_steps(decisions, detached)

    def is_overridden(decision: Decision) -> bool:
        is_edited = decision.step_id in edited and file_value not in (None, decision.new)
        return is_edited or decision.id in detached

    latest: dict[str, Decision] = {}
    first = ruling = derived = None
    flaggers: set[str] = set()
    skipped = retagged = False
    for decision in decisions:
        action = decision.action
        if decision.step_id in given_up:
            continue
        if action == Action.RULE:
            ruling = decision
            flaggers.clear()
        elif action in CHOICES:
            latest[decision.reviewer] = decision
            flaggers.discard(decision.reviewer)
        elif action == Action.DERIVE and decision.step_id in tag_steps:
            derived = decision
        elif action == Action.FLAG:
            flaggers.add(decision.reviewer)
        elif action == Action.SKIP:
            skipped = True
        elif action == Action.CLEAR:
            latest.clear()
            first = ruling = derived = None
        elif action == Action.RETAG:
            retagged = decision.step_id not in edited
        if first is None and action in CHOICES and not is_overridden(decision):
            first = decision

    if ruling and not is_overridden(ruling):
        candidates = [ruling]
    else:
        candidates = [d for d in (ruling, *latest.values()) if d] or ([derived] if derived else [])
    valid = [decision for decision in candidates if not is_overridden(decision)]
    overridden = len(valid) < len(candidates)
    mark = None
    if flaggers or overridden:
        mark = State.FLAGGED
    elif skipped and not valid:
        mark = State.SKIPPED
    if not valid:
        return ReviewState(None, None, mark, retagged, overridden)
    value = valid[0].new
    if any(decision.new != value for decision in valid):
        return ReviewState(None, State.CONFLICT, mark, retagged, overridden)
    verdict = (
        None
        if first is None
        else State.CONFIRMED
        if value == (first.old or "_")
        else State.CORRECTED
    )
    return ReviewState(value, verdict, mark, retagged, overridden, [d.step_id for d in valid])


def overriding(
    decisions: Iterable[Decision], edits: Mapping[tuple[int, str], str | None]
) -> list[Change]:
    """Return the log rows for outside edits, given by word and layer, of the decisions' cells."""
    return [
        Change(d.word_id, Action.EDIT, value, Layer(d.layer), overrides=d.step_id)
        for d in decisions
        if (d.word_id, d.layer) in edits
        and (value := _stated(d.layer, edits[d.word_id, d.layer]))
        and (d.action == Action.RETAG or (d.action in (*CHOICES, Action.DERIVE) and d.new != value))
    ]


def _stated(layer: str, value: str | None) -> str | None:
    """Return what a file's value contradicts decisions with. A blank tag or arc is no value."""
    return value or ("_" if layer in (Layer.LEMMA, Layer.FEATS) else None)


def _edited_steps(
    decisions: Sequence[Decision], detached: Collection[int]
) -> tuple[set[int | None], set[int | None]]:
    """Return the steps that outside edits override, and those given up by accepting an edit."""
    edited: set[int | None] = set()
    given_up: set[int | None] = set()
    for decision in decisions:
        if decision.action == Action.EDIT:
            edited.add(decision.overrides)
        elif decision.action == Action.REINSTATE:
            edited.clear()
        elif decision.action == Action.ACCEPT:
            given_up |= {
                other.step_id
                for other in decisions
                if (other.step_id in edited or other.id in detached) and other.new != decision.new
            }
    return edited, given_up

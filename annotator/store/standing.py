"""What a word's decisions come to."""

from collections.abc import Iterable
from typing import NamedTuple

from annotator.store.records import CHOICES, Action, Decision, State


class Standing(NamedTuple):
    chosen_tag: str | None = None
    chosen_lemma: str | None = None
    chosen_feats: str | None = None
    verdict: str | None = None
    mark: str | None = None
    retagged: bool = False


def standing(decisions: Iterable[Decision]) -> Standing:
    """From a word's decisions that are not undone, in the order of the log.

    Its tag is the latest ruling, else the tag on which its reviewers' latest choices agree. Skips
    and flags set no tag. A flag stays until its own author chooses, or someone rules.
    """
    latest: dict[str, Decision] = {}
    ruling: Decision | None = None
    first: Decision | None = None
    flaggers: set[str] = set()
    skipped = retagged = False
    for decision in decisions:
        if decision.action == Action.RULE:
            first, ruling, flaggers = first or decision, decision, set()
        elif decision.action in CHOICES:
            first = first or decision
            latest.pop(decision.reviewer, None)
            latest[decision.reviewer] = decision
            flaggers.discard(decision.reviewer)
        elif decision.action == Action.FLAG:
            flaggers.add(decision.reviewer)
        elif decision.action == Action.OUTDATE:
            latest, ruling, first, retagged = {}, None, None, False
            flaggers.add(decision.reviewer)
        skipped |= decision.action == Action.SKIP
        retagged |= decision.action == Action.RETAG
    mark = State.FLAGGED if flaggers else State.SKIPPED if skipped and not first else None
    choices = [ruling] if ruling else list(latest.values())
    if first is None:
        return Standing(mark=mark, retagged=retagged)
    if len({choice.new_tag for choice in choices}) > 1:
        return Standing(verdict=State.CONFLICT, mark=mark, retagged=retagged)
    tag = choices[-1].new_tag
    return Standing(
        tag,
        next((choice.new_lemma for choice in reversed(choices) if choice.new_lemma), None),
        next((choice.new_feats for choice in reversed(choices) if choice.new_feats), None),
        State.CONFIRMED if tag == first.old_tag else State.CORRECTED,
        mark,
        retagged,
    )

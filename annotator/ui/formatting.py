"""Short texts that several panels and dialogs show."""

from annotator.store.records import OUTSIDE, Action, Decision, Layer
from annotator.workflow.review.choices import Choice
from resources.text import marked, tr

_LAYER_NAMES = {
    Layer.LEMMA: marked("lemma"),
    Layer.FEATS: marked("features"),
    Layer.TREE: marked("arc"),
}


def percent(share: float) -> str:
    return "<1%" if share < 0.005 else f"{share:.0%}"


def author(decision: Decision) -> str:
    return tr("(outside Veredito)") if decision.reviewer == OUTSIDE else decision.reviewer


def describe_decision(decision: Decision, with_old: bool = True) -> str:
    """Return a decision's layer and values, such as `lemma a → o`."""
    layer = tr(_LAYER_NAMES.get(Layer(decision.layer), ""))
    if decision.layer == Layer.TREE:  # the head is shown in the sentence
        decision = decision._replace(old=_relation(decision.old), new=_relation(decision.new))
    values = decision.new or (decision.old if with_old else None)
    if (
        with_old
        and decision.new
        and decision.new != decision.old
        and decision.action != Action.EDIT
    ):
        values = f"{decision.old or '_'} → {decision.new}"
    return " ".join(filter(None, (layer, values)))


def _relation(arc: str | None) -> str | None:
    return arc and arc.partition(" ")[2]


def describe_changes(choice: Choice) -> str:
    """Return the lemma and features that would change with a tag."""
    parts = [tr("lemma → {lemma}", lemma=choice.lemma)] if choice.lemma else []
    if choice.feats:
        features = tr("none") if choice.feats == "_" else choice.feats.replace("|", " ")
        parts.append(tr("features → {features}", features=features))
    return "; ".join(parts)

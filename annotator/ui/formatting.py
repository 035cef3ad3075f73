"""Short texts that several panels and dialogs show."""

from collections.abc import Iterable

from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.records import OUTSIDE, Action, Decision, Layer
from annotator.workflow.review.typed_values import features_of
from annotator.workflow.validation import findings
from resources.text import marked, tr

LAYER_NAMES = {
    Layer.UPOS: marked("tag"),
    Layer.LEMMA: marked("lemma"),
    Layer.FEATS: marked("features"),
    Layer.TREE: marked("relation"),
}
LAYER_TITLES = {
    Layer.UPOS: marked("Tags"),
    Layer.LEMMA: marked("Lemmas"),
    Layer.FEATS: marked("Features"),
    Layer.TREE: marked("Trees"),
}


def percent(share: float) -> str:
    return "<1%" if share < 0.005 else f"{share:.0%}"


def author(decision: Decision) -> str:
    return tr("(outside Veredito)") if decision.reviewer == OUTSIDE else decision.reviewer


def plain_value(value: str | None, layer: str) -> str | None:
    """Return a value without what only its sentence can show: an arc's head."""
    return value and arcs.relation_of(value) if layer == Layer.TREE else value


def short_value(word: Word, layer: str) -> str:
    """Return a word's value in a layer, with features as their values alone: `Fem Sing`."""
    value = plain_value(word.value(Layer(layer)), layer) or ""
    if layer != Layer.FEATS:
        return value
    return " ".join(name if own == "Yes" else own for name, own in features_of(value).items())


def describe_decision(decision: Decision, with_old: bool = True) -> str:
    """Return a decision's layer and values, such as `lemma a → o`."""
    if decision.action == Action.REVISE:  # its note says what it did
        return ""
    layer = "" if decision.layer == Layer.UPOS else tr(LAYER_NAMES[Layer(decision.layer)])
    old, new = (plain_value(value, decision.layer) for value in (decision.old, decision.new))
    values = new or (old if with_old else None)
    if with_old and new and new != old and decision.action != Action.EDIT:
        values = f"{old or '_'} → {new}"
    return " ".join(filter(None, (layer, values)))


def problem_mark(codes: Iterable[str]) -> str:
    return "○" if all(map(findings.is_advice, codes)) else "⚠"


def describe_problem(code: str, detail: str) -> str:
    return f"{problem_mark([code])} {findings.message(code, detail, briefly=True)}"

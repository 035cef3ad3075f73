"""Checking new heads and relations, so that no decision leaves a cycle or two roots."""

import re
from collections.abc import Mapping, Sequence

from annotator.errors import VereditoError
from annotator.store import arcs
from annotator.store.arcs import Arc
from annotator.store.cell import Word
from annotator.store.records import Layer
from engines.layers.decoder import find_cycle
from resources.text import tr

_RELATION = re.compile(r"[^\s|_][^\s|]*")


class TreeError(VereditoError):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position = position  # of the word whose new arc is at fault


def ids_of(words: Sequence[Word]) -> dict[int, int]:
    return arcs.ids_by_uid(word.uid for word in words)


def completed(words: Sequence[Word], position: int, head: int | None, relation: str | None) -> Arc:
    """Return a word's new arc. A half that is not given comes from its present arc or vote."""
    cell = words[position - 1].cell(Layer.TREE)
    voted = cell.vote.probabilities if cell.vote else ()
    ids = ids_of(words)
    options = [arc for value in (cell.value, *voted) if (arc := arcs.decode(value, ids)) and arc[0]]
    if head == 0 or relation == "root":
        options = [(0, "root")]
    if head is None:
        head = next((arc[0] for arc in options), None)
    if relation is None:
        options.sort(key=lambda arc: arc[0] != head)
        relation = next((arc[1] for arc in options), None)
    if head is None or relation is None:
        raise TreeError(position, tr("this word needs both a head and a relation"))
    if head > len(words) or head == position:
        raise TreeError(position, tr("the head must be 0, or another word of the sentence"))
    if (head == 0) != (relation == "root"):
        raise TreeError(position, tr("the relation is root if the head is 0, and only then"))
    check_relation(relation, position)
    return head, relation


def check_relation(relation: str, position: int = 0) -> None:
    if not _RELATION.fullmatch(relation):
        raise TreeError(position, tr("{relation!r} is not a relation", relation=relation))


def displaced(words: Sequence[Word], position: int, arc: Arc) -> dict[int, Arc]:
    """Return the new arc, by position, of the word that must move for the tree to stay a tree.

    The old root goes under a new root. A head that was below the word takes the word's old place.
    Only arcs that a file or a person gave are in the way; the engines' own are chosen again.
    """
    kept = _kept_arcs(words)
    heads = [own and own[0] for own in kept]
    head = heads[position - 1] = arc[0]
    if head == 0:
        roots = (at for at, own in enumerate(heads, 1) if own == 0 and at != position)
        return dict.fromkeys(roots, (position, "dep"))
    above: int | None = head
    for _ in words:
        if not above or above == position:
            break
        above = heads[above - 1]
    if above != position:
        return {}
    old = kept[position - 1] or arcs.decode(words[position - 1].value(Layer.TREE), ids_of(words))
    moved = {head: old} if old else {}
    heads[head - 1] = old and old[0]
    if not old or heads.count(0) > 1 or head in find_cycle(heads):
        raise TreeError(
            position, tr("word {head} is below this one; attach it elsewhere first", head=head)
        )
    return moved


def following(words: Sequence[Word], position: int, value: str) -> list[tuple[Word, Layer, str]]:
    """Return the choices that keep the tree whole when a word gets a new arc."""
    arc = arcs.decode(value, ids_of(words))
    if arc is None:
        raise TreeError(position, tr("the head must be 0, or another word of the sentence"))
    uids = [word.uid for word in words]
    moved = displaced(words, position, arc).items()
    return [(words[at - 1], Layer.TREE, arcs.encode(new, uids)) for at, new in moved]


def _kept_arcs(words: Sequence[Word]) -> list[Arc | None]:
    ids = ids_of(words)
    cells = (word.cell(Layer.TREE) for word in words)
    return [arcs.decode(cell.chosen or cell.kept_file_value, ids) for cell in cells]


def check(words: Sequence[Word], new: Mapping[int, Arc]) -> None:
    """Raise if new arcs, by position, make no tree with the file's and the decided ones.

    The engines' arcs do not count: they are chosen again around these.
    """
    kept = _kept_arcs(words)
    heads = [(arc := new.get(position, own)) and arc[0] for position, own in enumerate(kept, 1)]
    roots = [position for position, head in enumerate(heads, 1) if head == 0]
    if len(roots) > 1 and (added := [root for root in roots if root in new]):
        other = next(root for root in roots if root != added[-1])
        raise TreeError(added[-1], tr("word {other} is the root; give it a head too", other=other))
    while cycle := find_cycle(heads):
        if added := [position for position in cycle if position in new]:
            listed = ", ".join(map(str, sorted(cycle)))
            raise TreeError(added[0], tr("words {listed} would make a cycle", listed=listed))
        heads[cycle[0] - 1] = None  # the file came with it

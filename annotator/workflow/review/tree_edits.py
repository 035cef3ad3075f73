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


def completed(words: Sequence[Word], position: int, head: int | None, relation: str | None) -> Arc:
    """Return a word's new arc. A half that is not given comes from its present arc or vote."""
    ids = arcs.ids_by_uid(word.uid for word in words)
    cell = words[position - 1].cell(Layer.TREE)
    voted = cell.vote.probabilities if cell.vote else ()
    options = [arc for value in (cell.value, *voted) if (arc := arcs.decode(value, ids))]
    if head == 0 or relation == "root":
        options = [(0, "root")]
    else:
        options = [arc for arc in options if arc[0]]
    if head is None:
        head = next((arc[0] for arc in options), None)
    if relation is None:
        relation = next((arc[1] for arc in options), None)
    if head is None or relation is None:
        raise TreeError(position, tr("this word needs both a head and a relation"))
    if head > len(words) or head == position:
        raise TreeError(position, tr("the head must be 0, or another word of the sentence"))
    if (head == 0) != (relation == "root"):
        raise TreeError(position, tr("the relation is root if the head is 0, and only then"))
    if not _RELATION.fullmatch(relation):
        raise TreeError(position, tr("{relation!r} is not a relation", relation=relation))
    return head, relation


def check(words: Sequence[Word], new: Mapping[int, Arc]) -> None:
    """Raise if new arcs, by position, make no tree with the file's and the decided ones.

    The engines' arcs do not count: they are chosen again around these.
    """
    ids = arcs.ids_by_uid(word.uid for word in words)
    cells = (word.cell(Layer.TREE) for word in words)
    kept = (arcs.decode(cell.chosen or cell.kept_file_value, ids) for cell in cells)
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

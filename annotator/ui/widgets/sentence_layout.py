"""Where a sentence's words and arcs go: in wrapped rows, each as tall as its arcs need."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect

_WORD_GAP = 2


class Size(NamedTuple):
    """In pixels."""

    line: int  # the width of a row
    word: int  # the height of a word's box
    gap: int  # above each row of words
    level: int  # between nested arcs


class PlacedArc(NamedTuple):
    word: int  # its index
    points: list[QPoint]  # from the head to the word; only two if the head is not in the row
    label: QPoint  # the centre


class Layout(NamedTuple):
    boxes: list[QRect]
    arcs: list[PlacedArc]


def lay_out(
    widths: Sequence[int], heads: Mapping[int, int | None], size: Size, mirrored: bool
) -> Layout:
    """Place the words, and the arcs of those in `heads`, by index. A head of None is the root."""
    rows: list[dict[int, int]] = [{}]  # each word's left edge
    x = 0
    for word, width in enumerate(widths):
        if x and x + width > size.line:
            rows.append({})
            x = 0
        rows[-1][word] = size.line - x - width if mirrored else x
        x += width + _WORD_GAP
    layout = Layout([], [])
    y = 0
    for row in rows:
        inner = {
            word: head for word in row if (head := heads.get(word)) is not None and head in row
        }
        levels = _levels(inner)
        for word in (word for word in row if word in heads and word not in inner):
            ends = (levels[other] for other, head in inner.items() if head == word)
            levels[word] = 1 + max(ends, default=0)
        y += (
            size.gap + size.level * max(levels.values(), default=0) + size.level // 2 * bool(levels)
        )
        boxes = {word: QRect(left, y, widths[word], size.word) for word, left in row.items()}
        layout.boxes.extend(boxes.values())
        for word, level in levels.items():
            top = y - size.gap // 2 - level * size.level
            end = QPoint(boxes[word].center().x(), y - size.gap // 2)
            corner = QPoint(end.x(), top)
            if word in inner:
                centre = boxes[inner[word]].center().x()
                shift = min(
                    widths[inner[word]] // 2 - 4, 4 + 16 // level
                )  # outer arcs start nearer
                x = centre + (shift if end.x() > centre else -shift)
                points = [QPoint(x, end.y()), QPoint(x, top), corner, end]
                layout.arcs.append(PlacedArc(word, points, QPoint((x + end.x()) // 2, top)))
            else:
                layout.arcs.append(PlacedArc(word, [corner, end], corner))
        y += size.word
    return layout


def _levels(heads: Mapping[int, int]) -> dict[int, int]:
    """Return each arc's height, from 1: above all the shorter ones that it overlaps."""
    spans = {word: sorted((word, head)) for word, head in heads.items()}
    levels: dict[int, int] = {}
    for word, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        below = (
            level
            for other, level in levels.items()
            if spans[other][0] < right and left < spans[other][1]
        )
        levels[word] = 1 + max(below, default=0)
    return levels

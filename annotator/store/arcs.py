"""A cell's value in the tree layer: its head's uid, or 0 for the root, and its relation.

A uid stays with its word when the sentence is edited, which an ID does not.
"""

from collections.abc import Iterable, Mapping, Sequence

Arc = tuple[int, str]  # HEAD and DEPREL


def encode(arc: Arc, uids: Sequence[int]) -> str:
    """`uids` are those of the sentence's words."""
    head, relation = arc
    return f"{head and uids[head - 1]} {relation}"


def decode(value: str | None, ids: Mapping[int, int]) -> Arc | None:
    """Return the arc, or None if its head is not in the sentence. `ids` is from `ids_by_uid`."""
    uid, _, relation = (value or "").partition(" ")
    head = ids.get(int(uid)) if uid.isdecimal() else None
    return None if head is None else (head, relation)


def relation_of(value: str) -> str:
    return value.partition(" ")[2]


def ids_by_uid(uids: Iterable[int]) -> dict[int, int]:
    return {uid: number for number, uid in enumerate((0, *uids))}


def translated(value: str, uids: Mapping[int, int]) -> str:
    """Return the value for another copy of the sentence, whose words have other uids."""
    arc = decode(value, uids)
    return f"{arc[0]} {arc[1]}" if arc else value


def readable(value: str | None, ids: Mapping[int, int]) -> str | None:
    """Return the arc as DEPS writes it, such as `3:nsubj`; with `?` for a head that is gone."""
    if value is None:
        return None
    head, relation = decode(value, ids) or ("?", relation_of(value))
    return f"{head}:{relation}"

"""Untagged CoNLL-U from tokens."""

from collections.abc import Iterable, Sequence


def from_tokens(tokens: Iterable[tuple[str, Sequence[str], bool]]) -> str:
    """Return a sentence with `# text`. A token is a form, its words, and if a space follows."""
    text = ""
    rows = []
    first = 1
    for form, words, space_after in tokens:
        text += form + " " * space_after
        misc = "_" if space_after else "SpaceAfter=No"
        if len(words) > 1:
            rows.append((f"{first}-{first + len(words) - 1}", form, misc))
            misc = "_"
        rows += [(str(number), word, misc) for number, word in enumerate(words, first)]
        first += len(words)
    lines = [f"# text = {text.rstrip()}"]
    lines += [f"{id_}\t{form}" + "\t_" * 7 + f"\t{misc}" for id_, form, misc in rows]
    return "\n".join(lines) + "\n\n"

"""Labelling raw text with the vote of strong engines, for small networks to learn from."""

from collections import Counter

from engines.layers.labels import Labels
from engines.layers.resolver import Analysis
from engines.layers.targets import HEAD_CANDIDATES, LabelledSentence, TargetEncoder
from engines.protocol import Distributions, Example, Forms
from resources import ud


class SilverEncoder:
    """Tags, heads and relations keep their probabilities, which teach more than the best value."""

    def __init__(self, tags: tuple[str, ...], labels: Labels) -> None:
        self._tags = tags
        self._encoder = TargetEncoder(tags, labels)
        self._relations = {relation: number for number, relation in enumerate(labels.relations)}

    def encode(self, forms: Forms, tags: Distributions, analysis: Analysis) -> LabelledSentence:
        best = (cell.value for cell in analysis["upos"])
        example = Example(
            forms,
            tuple(tag if tag in self._tags else self._tags[0] for tag in best),
            tuple(cell.value for cell in analysis.get("lemma", ())),
            tuple(ud.without_ext_pos(cell.value) for cell in analysis.get("feats", ())),
        )
        sentence = self._encoder.encode(example)
        targets = sentence.targets
        targets.tags[:] = tags
        for word, cell in enumerate(analysis.get("tree", ())):
            heads: Counter[int] = Counter()
            for (head, _), p in cell.probabilities.items():
                heads[head] += p  # type: ignore[assignment]
            likeliest = heads.most_common(HEAD_CANDIDATES)
            for place, (head, p) in enumerate(likeliest):
                targets.offsets[word, place] = head and max(-999, min(999, head - 1 - word))
                targets.head_weights[word, place] = p
            for (head, relation), p in cell.probabilities.items():
                if head == likeliest[0][0] and relation in self._relations:
                    targets.relations[word, self._relations[relation]] = p
        return sentence

"""Learning from the decisions on lemmas, features and trees, for the cells that are left."""

from collections.abc import Iterator

from annotator.store import arcs
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import SETTLED, Layer
from engines.layers.scores import SentenceScores, WordScores
from engines.layers.substitutions import Substitution, find_substitutions
from resources import ud

_MAX_DECISIONS = 6_000  # the latest
# Features or a relation that the engines gave this much were a matter of context, and not of rule.
_FORESEEN = 0.002


def learn_layers(project: Project) -> None:
    """Find the substitutions anew, and mark the sentences that their changes bear on as stale."""
    if not project.scores.any():
        return
    found = find_substitutions(_decisions(project))
    earlier = {Substitution(*each) for each in project.settings().substitutions}
    with project.transaction():
        project.update_settings(substitutions=found)
        for layer, key, _, voted, _ in earlier.symmetric_difference(found):
            project.scores.mark_stale_with(Layer(layer), key, voted)


def _decisions(project: Project) -> Iterator[Substitution]:
    """Yield what people chose, each with what the engines had voted before any learning."""
    sentence_ids = project.words.sentences_decided_besides_tags(_MAX_DECISIONS)
    for id_, encoded in project.scores.of(sentence_ids).items():
        [words] = project.words.of(list(project.sentences.by_id([id_]).values()))
        ids = arcs.ids_by_uid(word.uid for word in words)
        for word, scores in zip(words, SentenceScores.decode(encoded).words, strict=True):
            yield from _of_word(word, scores, ids)


def _of_word(word: Word, scores: WordScores, ids: dict[int, int]) -> Iterator[Substitution]:
    tag = word.tag or ""
    chosen = {
        layer: c.chosen for layer, c in word.cells.items() if c.verdict in SETTLED and c.chosen
    }
    for layer, by_tag in ((Layer.LEMMA, scores.lemmas), (Layer.FEATS, scores.feats)):
        if layer in chosen and by_tag.get(tag):
            value = ud.without_ext_pos(chosen[layer]) if layer == Layer.FEATS else chosen[layer]
            voted = next(iter(by_tag[tag]))
            is_foreseen = layer == Layer.FEATS and by_tag[tag].get(value, 0) >= _FORESEEN
            yield Substitution(layer, word.key, tag, voted, voted if is_foreseen else value)
    if (arc := arcs.decode(chosen.get(Layer.TREE), ids)) and scores.arcs:
        head, relation = next(iter(scores.arcs))
        # With another head, the relation says nothing against the engines' own.
        is_foreseen = arc[0] != head or scores.arcs.get(arc, 0) >= _FORESEEN
        yield Substitution(Layer.TREE, word.key, tag, relation, relation if is_foreseen else arc[1])

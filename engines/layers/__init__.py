"""Lemmas, features and trees: their labels, their vote, and making the layers agree."""

LAYERS = ("upos", "lemma", "feats", "tree")

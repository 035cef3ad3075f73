"""Splitting Portuguese text into sentences, tokens and words, by rule."""

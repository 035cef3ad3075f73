"""Taggers behind one protocol, their vote, and the packs that hold them."""

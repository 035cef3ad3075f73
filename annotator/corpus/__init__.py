"""CoNLL-U in and out, and the conventions of Universal Dependencies."""

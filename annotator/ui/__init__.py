"""The window. It shows and asks; the work is done in `annotator.workflow`."""

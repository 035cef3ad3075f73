"""The queries of a project: one class for each kind of record."""

"""A project: one SQLite file with the documents' bytes, the votes and the review log."""

"""The concordance, and patterns over projects and files."""

"""Keeping a project up to date with its files: following renames, and reloading changes."""

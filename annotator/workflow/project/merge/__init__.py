"""Merging other logs into a project: copies, inner projects, backups and earlier versions."""

"""Grew-match patterns: reading them, and matching them in sentences."""

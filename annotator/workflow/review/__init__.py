"""Reviewing: the queue, choices, search, precedents and estimates."""

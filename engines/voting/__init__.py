"""Combining the engines' predictions into a vote."""

"""Veredito: the engines vote, a person gives the verdict."""

__version__ = "0.1.0"

"""Handing out packets, and measuring agreement."""

"""Training and evaluating packs."""

"""Building, storing and loading packs and their encoders."""

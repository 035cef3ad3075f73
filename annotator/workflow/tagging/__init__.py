"""Running the engines: annotating, pre-annotating, auditing and learning."""

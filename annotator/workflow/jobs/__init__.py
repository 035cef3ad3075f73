"""Running long work in processes, with progress and cancelling."""

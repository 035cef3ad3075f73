"""Veredito: the engines vote, a person gives the verdict."""

import gc
import os

__version__ = "0.1.0"


def tune_process() -> None:
    """Set the thread, cache and garbage collection limits. Each process calls this first."""
    # NumPy's products here are small, and its idle threads would spin on the engines' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # torch keeps 1,024 kernels, one for each shape of batch. Few recur, and they fill 300 MB.
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")
    # Imports and corpora make millions of objects and few cycles; seldom look for them.
    gc.set_threshold(30_000, 20, 100)

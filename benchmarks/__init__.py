"""Measurements against targets. Run each as `python -m benchmarks.NAME DATA`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `tune_process` does, before NumPy loads

"""Settings of the whole process, which a command may choose but a library may not. They must come before Polars."""

import atexit
import gc
import os
import sys

ONE_POOL = "dirty_decay_ms:20000,muzzy_decay_ms:0,narenas:1,oversize_threshold:0"
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # From glibc's malloc.h.


def tune(is_building: bool) -> None:
    """What the user's environment sets stays as it is."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for algebra that we never ask for.
    gc.set_threshold(1_000_000)  # A build makes millions of small objects and hardly any cycles.
    atexit.register(gc.freeze)  # Nor need it look for them as it exits.
    # Polars' allocator would hand freed memory back after half a second, and pay to have it again for the next chunk.
    os.environ.setdefault("_RJEM_MALLOC_CONF", ONE_POOL if is_building else "dirty_decay_ms:4000,muzzy_decay_ms:0")
    if is_building:
        # A build's calls are mostly on one column, so more threads only wait for one another.
        os.environ.setdefault("POLARS_MAX_THREADS", "1")
        if sys.platform == "linux" and not any(name.startswith("MALLOC_") for name in os.environ):
            keep_freed_arrays()


def keep_freed_arrays() -> None:
    """The C library, too, would hand NumPy's arrays back to the system as soon as they are freed."""
    import ctypes

    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_MMAP_THRESHOLD, 32 << 20)
        mallopt(M_TRIM_THRESHOLD, 256 << 20)

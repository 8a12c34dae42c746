"""Handing unused memory back to the system."""

import gc


def release_memory() -> None:
    import pyarrow  # after start-up, which picks Arrow's allocator

    gc.collect()
    # This trims malloc's heaps, where each thread would otherwise keep the most it ever used.
    pyarrow.system_memory_pool().release_unused()

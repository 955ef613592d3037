"""Give freed memory back to the system."""

import ctypes
import platform


def release_memory() -> None:
    """glibc keeps the holes that each page's large, odd-sized buffers leave: 40 MB a page, or a gigabyte for twenty."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)

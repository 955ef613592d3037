"""Time whole processes, on Linux."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float  # peak resident memory

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def timed(*command: object) -> Cost:
    started = time.monotonic()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return Cost(time.monotonic() - started, usage.ru_maxrss * 1024 / 1e9)


def ours(*arguments: object) -> Cost:
    return timed(sys.executable, "-m", "fontforge_ai", *arguments)

"""Run a whole command, and print its wall time and peak memory."""

import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

HATHIFILES = [sys.executable, "-m", "ingest"]
SAMPLE_SECONDS = 0.05


def resident_bytes(process: psutil.Process) -> int:
    """Add up the workers too: the kernel's own peak is that of the largest process alone."""
    with suppress(psutil.NoSuchProcess):
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    return 0


def measure(label: str, command: Sequence[str | Path]) -> None:
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=sys.stderr) as process, ThreadPoolExecutor() as pool:
        watched, ending = psutil.Process(process.pid), pool.submit(process.wait)
        while wait([ending], SAMPLE_SECONDS).not_done:
            peak = max(peak, resident_bytes(watched))
        seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"error: {label} failed.")
    print(f"{label:<20}{seconds:9.1f} s{peak / 1e9:8.2f} GB", flush=True)

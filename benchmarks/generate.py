"""Write a synthetic full file, the daily file that follows it, and the next month's full file."""

import argparse
from contextlib import ExitStack
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from isal import igzip

from benchmarks.catalogue import Catalogue, Volume

FILES = {
    "first": "hathi_full_20260301.txt.gz",
    "daily": "hathi_upd_20260302.txt.gz",
    "month": "hathi_full_20260401.txt.gz",
}
CHUNK_LINES = 50_000
DAILY_SHARE = 350_000 / 19_600_000
MONTHLY_GROWTH = 0.002
MONTHLY_REMOVALS = 0.0002


def chunk(options: argparse.Namespace, start: int) -> list[bytes]:
    """Return one stretch of each of the three files."""
    catalogue = Catalogue(f"{options.seed}:{start}")
    serials = range(start, min(start + CHUNK_LINES, options.lines))
    first: list[Volume] = []
    daily: list[Volume] = []
    month: list[Volume] = []
    for record in catalogue.records(serials):
        first += record
        if catalogue.chance(DAILY_SHARE):
            record = [
                catalogue.revised(v, "2026-03-02") if catalogue.chance(options.daily_changed) else v
                for v in record
            ]
            daily += record
        month += [
            catalogue.revised(v, "2026-03-20") if catalogue.chance(options.month_changed) else v
            for v in record
            if not catalogue.chance(MONTHLY_REMOVALS)
        ]
    new = options.lines + start
    for record in catalogue.records(range(new, new + int(len(serials) * MONTHLY_GROWTH))):
        month += record
        if catalogue.chance(1 / 30):
            daily += record
    return ["".join("\t".join(v) + "\n" for v in file).encode() for file in (first, daily, month)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.generate", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lines", type=int, default=19_600_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--daily-changed", type=float, default=0.1, metavar="SHARE")
    parser.add_argument("--month-changed", type=float, default=0.03, metavar="SHARE")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with Pool() as pool, ExitStack() as stack:
        outputs = [
            stack.enter_context(igzip.open(options.folder / name, "wb")) for name in FILES.values()
        ]
        for stretches in pool.imap(partial(chunk, options), range(0, options.lines, CHUNK_LINES)):
            for output, stretch in zip(outputs, stretches, strict=True):
                output.write(stretch)


if __name__ == "__main__":
    main()

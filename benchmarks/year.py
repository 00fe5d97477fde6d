"""Load a year of daily and monthly files, and time the awkward cases along the way.

On MariaDB or MySQL this empties the database that the MARIADB_HATHIFILES_RW_* variables name.
"""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path

from benchmarks.catalogue import Catalogue
from benchmarks.generate import DAILY_SHARE
from benchmarks.measure import HATHIFILES, measure

SERIAL_VOLUMES = 5000
SERVER_BYTES = (
    "select sum(data_length + index_length) from information_schema.tables"
    " where table_schema = database()"
)


class Corpus:
    """The volumes as they stand, and the day's file about them."""

    def __init__(self, folder: Path, line_count: int, seed: str) -> None:
        self.folder, self.catalogue, self.day = folder, Catalogue(seed), date(2025, 1, 1)
        serial = self.catalogue.record(range(SERIAL_VOLUMES), is_serial=True)
        records = self.catalogue.records(range(SERIAL_VOLUMES, line_count))
        self.lines = ["\t".join(volume) for volume in serial]
        self.lines += ("\t".join(volume) for record in records for volume in record)

    def sample(self, share: float) -> list[int]:
        return self.catalogue.rng.sample(range(len(self.lines)), int(len(self.lines) * share))

    def revise(self, places: Iterable[int]) -> None:
        for place in places:
            volume = self.catalogue.revised(self.lines[place].split("\t"), str(self.day))
            self.lines[place] = "\t".join(volume)

    def write(self, kind: str, lines: Iterable[str]) -> Path:
        path = self.folder / f"hathi_{kind}_{self.day:%Y%m%d}.txt"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return path

    def full(self, changed_share: float) -> Path:
        self.revise(self.sample(changed_share))
        return self.write("full", self.lines)

    def daily(self) -> Path:
        places = self.sample(DAILY_SHARE)
        self.revise(places[::10])
        path = self.write("upd", map(self.lines.__getitem__, places))
        self.day += timedelta(days=1)
        return path


def update(label: str, *files: Path) -> None:
    measure(label, [*HATHIFILES, "update", *files])
    for path in files:
        path.unlink()


def show_size(label: str) -> None:
    if os.environ["DBT_TARGET"] == "duckdb":
        size = Path(os.environ["HATHIFILES_DUCKDB"]).stat().st_size
    else:
        table = subprocess.check_output([*HATHIFILES, "sql", SERVER_BYTES, "--format", "tsv"])
        size = int(table.split()[-1])
    print(f"{label:<31}{size / 1e9:8.2f} GB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.year", description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--months", type=int, default=12)
    parser.add_argument("--seed", default="year")
    parser.add_argument("--target", default="duckdb", choices=["duckdb", "mariadb", "mysql"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DBT_TARGET=options.target,
            HATHIFILES_DUCKDB=f"{scratch}/year.duckdb",
            XDG_CACHE_HOME=scratch,
        )
        subprocess.run([*HATHIFILES, "reset", "--yes"], check=True)
        corpus = Corpus(Path(scratch), options.lines, options.seed)
        update("first load", corpus.full(0))
        show_size("database, at first")
        update("first daily file", corpus.daily())
        for month in range(1, options.months + 1):
            update(f"30 days, month {month}", *(corpus.daily() for _ in range(30)))
            update(f"full, month {month}", corpus.full(0.03))
        update("last daily file", corpus.daily())
        show_size("database, at last")
        measure("lookup of a serial", [*HATHIFILES, "lookup", "record 1"])
        measure("status", [*HATHIFILES, "status"])
        update("every row changes", corpus.full(1))
        subprocess.run([*HATHIFILES, "reset", "--yes"], check=True)


if __name__ == "__main__":
    main()

"""Time whole commands on the files that `benchmarks.generate` wrote, beside a plain load or a peer.

On MariaDB or MySQL this empties the database that the MARIADB_HATHIFILES_RW_* variables name.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.generate import FILES
from benchmarks.measure import HATHIFILES, measure
from benchmarks.words import time_words

PLAIN_LOAD = """
import sys, duckdb
database = duckdb.connect(sys.argv[1], config={"preserve_insertion_order": False})
database.execute(
    "create table t as from read_csv(?, columns = ?, delim = '\t', quote = '', escape = '',"
    " header = false, auto_detect = false)",
    [sys.argv[2], {f"field_{number}": "varchar" for number in range(26)}],
)
database.execute("checkpoint")
"""


# A million rows of holdings: half have no OCLC number, and must be found by the other kinds.
HOLDINGS = """
select title, case when bib_num % 2 = 0 then oclc else '' end as oclc, isbn, issn, lccn,
    description as which
from hf where bib_num % 10 < 2 limit 1000000
"""


def time_plain_load(folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        database = Path(scratch, "plain.duckdb")
        measure("plain load", [sys.executable, "-c", PLAIN_LOAD, database, folder / FILES["first"]])


def time_questions(scratch: Path) -> None:
    holdings = scratch / "holdings.csv"
    subprocess.run([*HATHIFILES, "sql", HOLDINGS, "--output", holdings], check=True)
    oclc = holdings.read_text(encoding="utf-8").partition('.,"')[2].partition(",")[0]
    past = ["--as-of", "2026-03-02"]
    commands: dict[str, list[str | Path]] = {
        "--help": ["--help"],
        "status": ["status"],
        "lookup": ["lookup", oclc],
        "match": ["match", holdings, "--output", scratch / "overlap.csv"],
        "match, volumes": [
            "match",
            holdings,
            "--enumeration",
            "which",
            "--output",
            scratch / "v.csv",
        ],
        "changes": ["changes", "--since", "2026-03-02", "--output", scratch / "changes.csv"],
        "report": ["report", "--output", scratch / "report.html"],
        "export, parquet": ["export", "--output", scratch / "hf.parquet"],
        "export, hathifile": ["export", "--output", scratch / "hathifile.txt.gz"],
        "export, as of": ["export", *past, "--output", scratch / "past.txt.gz"],
        "lookup, as of": ["lookup", oclc, *past],
        "lookup, merged": ["lookup", "record 0"],
        "dbt build": ["dbt", "--quiet", "build", "--target-path", scratch, "--log-path", scratch],
    }
    for label, command in commands.items():
        measure(label, [*HATHIFILES, *command])


def time_ours(folder: Path, target: str, *, questions: bool) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        os.environ.update(
            DBT_TARGET=target, HATHIFILES_DUCKDB=f"{scratch}/ours.duckdb", XDG_CACHE_HOME=scratch
        )
        reset = [*HATHIFILES, "reset", "--yes"]
        subprocess.run(reset, check=True, stdout=sys.stderr)
        for step, name in [*FILES.items(), ("nothing new", FILES["month"])]:
            measure(f"ours, {step}", [*HATHIFILES, "update", folder / name])
        if target == "duckdb":
            size = Path(scratch, "ours.duckdb").stat().st_size
            print(f"{'database file':<31}{size / 1e9:8.2f} GB")
        if questions:
            time_questions(Path(scratch))
            time_words(Path(scratch))
            undo = [*HATHIFILES, "undo", "--yes"]
            measure("undo, month", [*undo, FILES["month"]])
            measure("undo, daily", [*undo, FILES["daily"]])
        subprocess.run(reset, check=True, stdout=sys.stderr)


def time_peer(folder: Path, command: str) -> None:
    for step, name in FILES.items():
        measure(f"peer, {step}", [*shlex.split(command), step, folder / name])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.run", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--target", default="duckdb", choices=["duckdb", "mariadb", "mysql"])
    parser.add_argument(
        "--peer", metavar="COMMAND", help="run as COMMAND first|daily|month FILE, after ours"
    )
    parser.add_argument("--peer-only", action="store_true", help="leave out our own runs")
    parser.add_argument("--questions", action="store_true", help="also time the other commands")
    options = parser.parse_args()
    folder = options.folder.resolve()
    if not options.peer_only:
        if options.target == "duckdb":
            time_plain_load(folder)
        time_ours(folder, options.target, questions=options.questions)
    if options.peer:
        time_peer(folder, options.peer)


if __name__ == "__main__":
    main()

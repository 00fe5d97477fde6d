"""Time searches, matching by title and worksets, on a database that holds the synthetic files.

On a server it first builds the index of titles.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from benchmarks.catalogue import vocabulary
from benchmarks.measure import HATHIFILES, measure

# Half of the rows have a title that no record has.
CARDS = """
select
    upper(case when bib_num % 2 = 0 then title else concat(left(title, 12), 'q ', imprint) end)
        as title,
    author,
    rights_date_used as year
from hf where bib_num % 50 < 2 and description = '' limit 100000
"""


def time_words(scratch: Path) -> None:
    words = list(dict.fromkeys(vocabulary()))  # The commonest first.
    cards, out = scratch / "cards.csv", ["--force", "--output", str(scratch / "out.csv")]
    subprocess.run([*HATHIFILES, "sql", CARDS, "--output", cards], check=True)
    workset = ["export", "--format", "workset", *out]
    commands = {
        "search, rare": ["search", words[5002]],
        "search, two words": ["search", words[5000], words[300]],
        "search, common": ["search", words[20]],
        "search, commonest": ["search", words[0]],
        "search, accented": ["search", words[301]],
        "search, no hit": ["search", "mécanique céleste"],
        "search, Chinese": ["search", "天文學史"],
        "search, no word": ["search", "ang"],  # It is within many words.
        "search, filters": ["search", words[20], "--open", "--language=fre", "--years=1800-1850"],
        "export, title": [*workset, "--title", words[5002]],
        "match, titles": ["match", str(cards), "--by-title", *out],
    }
    past = ["search", words[5002], "--as-of", "2026-03-02"]
    for label, command in {"index": ["index"], **commands, "search, as of": past}.items():
        measure(label, [*HATHIFILES, *command])
    measure("one copy, sample", [*HATHIFILES, *workset, "--open", "--one-copy", "--sample=100000"])
    ids = (scratch / "out.csv").rename(scratch / "ids.csv")
    measure("export, ids", [*HATHIFILES, "export", "--ids", ids, *out])
    measure("one copy, all", [*HATHIFILES, *workset, "--one-copy"])


def main() -> None:
    argparse.ArgumentParser(prog="python -m benchmarks.words", description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        time_words(Path(scratch))


if __name__ == "__main__":
    main()

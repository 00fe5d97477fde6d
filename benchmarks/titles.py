"""Measure how often `match --by-title` is right, on a hathifile with half of its books left out.

Each record gives one row of holdings, as a person might type it.
"""

import argparse
import csv
import gzip
import os
import random
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

from benchmarks.measure import HATHIFILES
from ingest.hathifiles.fields import FIELDS

Volume = dict[str, str]


def main_title(title: str) -> str:
    return re.split(r" ?[:;/=] |,? \[?by\]? |\. (?:By|Edited|With) ", title)[0].strip(" .,")


def bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def book_of(volume: Volume) -> str:
    """Records with one main title, surname and year are one book. A serial has many years."""
    text = main_title(volume["title"]) + volume["author"].partition(",")[0]
    letters = re.sub(r"\W", "", bare(text).lower())
    is_named_serial = volume["bib_fmt"] == "SE" and len(letters) >= 20
    return letters + ("" if is_named_serial else volume["rights_date_used"])


def typed(volume: Volume, rng: random.Random) -> list[str]:
    """Return a title, an author and a year, each changed in the ways that chance picks."""
    title, author, year = volume["title"], volume["author"], volume["rights_date_used"]
    if rng.random() < 0.8:
        title = main_title(title) if rng.random() < 0.7 else re.split(" / |, by ", title)[0]
    if rng.random() < 0.1:
        title = re.sub("^(The|An?) ", "", title)
    if rng.random() < 0.05 and (words := re.findall("[a-z]{6,}", title)):
        word = rng.choice(words)
        place = rng.randrange(len(word))
        title = title.replace(word, word[:place] + word[place + 1 :], 1)
    name = re.match(r"([^,.]+), ([^,(0-9]+)", author)
    if name and rng.random() < 0.7:
        forename = name[2].strip() if rng.random() < 0.8 else f"{name[2][0]}."
        author = f"{forename} {name[1]}"
    texts = [title, author]
    if rng.random() < 0.5:
        texts = [bare(text) for text in texts]
    if rng.random() < 0.5:
        texts = [re.sub(r"[!-/:-@\[\]]", " ", text.replace("'", "")) for text in texts]
    case = rng.choice(["strip", "lower", "upper", "title"])
    return [*(getattr(text, case)() for text in texts), "" if year == "9999" else year]


def outcomes(volumes: list[Volume], options: argparse.Namespace, scratch: Path) -> Counter[str]:
    rng = random.Random(options.seed)
    records = {int(volume["ht_bib_key"]): volume for volume in volumes}
    books = {n: str(n) if options.by_record else book_of(x) for n, x in records.items()}
    kept = {book for book in sorted({*books.values()}) if rng.random() < 0.5}
    lines = ("\t".join(x.values()) + "\n" for x in volumes if books[int(x["ht_bib_key"])] in kept)
    (scratch / "hathi_full_20260301.txt").write_text("".join(lines), encoding="utf-8")
    with (scratch / "in.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Truth", "Title", "Author", "Ignored" if options.no_year else "Year"])
        writer.writerows([number, *typed(volume, rng)] for number, volume in records.items())

    settings = {"DBT_TARGET": "duckdb", "HATHIFILES_DUCKDB": "half.duckdb"}
    settings["XDG_CACHE_HOME"] = str(scratch)
    for command in "update hathi_full_20260301.txt", "match in.csv --by-title --output out.csv":
        arguments = [*HATHIFILES, *command.split()]
        subprocess.run(
            arguments, cwd=scratch, env=os.environ | settings, check=True, stdout=subprocess.DEVNULL
        )

    counts = Counter[str]()
    with (scratch / "out.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            book = books[int(row["Truth"])]
            numbers = [int(number) for number in re.findall("[0-9]+", row["record_numbers"])]
            given = {books[number] for number in numbers}
            if options.show_wrong and given and book not in given:
                show(row, [records[int(row["Truth"])], records[numbers[0]]])
            counts.update(
                {
                    "rows": 1,
                    "there": book in kept,
                    "found": book in given,
                    "marked": book in kept and row["match_status"] == "ambiguous",
                    "wrong": bool(given) and book not in given,
                    "mixed": book in given and len(given) > 1,
                }
            )
    return counts


def show(row: dict[str, str], volumes: list[Volume]) -> None:
    print("typed", row["Title"], row["Author"], sep="\t")
    for label, x in zip(("meant", "given"), volumes, strict=True):
        print(label, x["title"], x["author"], x["imprint"], sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.titles", description=__doc__)
    parser.add_argument("file", type=Path, help="a gzipped hathifile")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-year", action="store_true", help="give the rows no year")
    parser.add_argument("--by-record", action="store_true", help="count each record as a book")
    parser.add_argument("--show-wrong", action="store_true", help="list the rows counted as wrong")
    options = parser.parse_args()
    with gzip.open(options.file, "rt", encoding="utf-8", newline="\n") as file:
        volumes = [dict(zip(FIELDS, x.rstrip("\n").split("\t"), strict=True)) for x in file]
    with tempfile.TemporaryDirectory() as scratch:
        counts = outcomes(volumes, options, Path(scratch))
    for label, name, whole in (
        ("Found, of the books that are there", "found", "there"),
        ("Marked as ambiguous, of the same", "marked", "there"),
        ("Given only another book, of all rows", "wrong", "rows"),
        ("Given another book as well", "mixed", "rows"),
    ):
        count, total = counts[name], counts[whole]
        print(f"{label:<40}{count:>7,} of {total:<7,}{count / total:8.2%}")


if __name__ == "__main__":
    main()

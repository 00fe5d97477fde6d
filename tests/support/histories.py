"""Random runs of hathifiles, and the tables that a plain reading of them gives."""

from collections import Counter
from datetime import date, datetime, timedelta

from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.identifiers.rules import RULES
from ingest.hathifiles.names import Name
from tests.support.files import line

HTIDS = ["a.1", "A.1", "a.2", "a.3", "b.$4", "c.ark:/5", "c.6", "c.7"]
# Few states, so that volumes often lose their last ISBN and change back.
STATES = [
    {},
    {"isbn": "0405047223 (v.2)", "lccn": "sn 84-1122,SN 84-1122"},
    {"isbn": "0405047223,285367228x", "issn": "0134-045x", "source_bib_num": "b1,B1"},
    {
        "access": "allow",
        "rights": "pd",
        "title": "TIDE TABLES",
        "oclc_num": "",
        "rights_timestamp": "",
    },
]
TABLE_FIELDS = {
    "hf_isbn": "isbn",
    "hf_issn": "issn",
    "hf_lccn": "lccn",
    "hf_oclc": "oclc_num",
    "hf_source_bib": "source_bib_num",
}


def random_files(rng, days):
    """Return (name, lines) in the order of arrival, which is not always that of their dates."""
    files = []
    for offset in range(days):
        day = date(2026, 3, 1) + timedelta(offset)
        for kind in ["full", "upd"] if offset == 0 or rng.random() < 0.3 else ["upd"]:
            htids = rng.choices(
                HTIDS, k=rng.randint(6, 14) if kind == "full" else rng.randint(0, 6)
            )
            lines = [line(htid, **rng.choice(STATES)) for htid in htids]
            if len(lines) > 2 and rng.random() < 0.3:
                lines.insert(rng.randrange(len(lines)), line(rng.choice(HTIDS), ht_bib_key="bad"))
            files.append(
                (offset + rng.choice([0, 0, 0, 2.5]), f"hathi_{kind}_{day:%Y%m%d}.txt", lines)
            )
    return [file[1:] for file in sorted(files, key=lambda file: file[0])]


def lines_in_force(files):
    """Apply the files in date order, leaving out any that came after a newer full file."""
    taken, newest_full = [], 0
    for text, lines in files:
        name = Name(text)
        if name.order >= newest_full:
            taken.append((name, lines))
            newest_full = name.order if name.kind == "full" else newest_full
    in_force = {}
    for name, lines in sorted(taken, key=lambda file: file[0].order):
        if name.kind == "full":
            named = {one.split("\t")[0] for one in lines}
            in_force = {htid: one for htid, one in in_force.items() if htid in named}
        in_force |= {one.split("\t")[0]: one for one in lines if "\tbad\t" not in one}
    return sorted(in_force.values())


def expected_tables(lines):
    tables = {name: Counter() for name in ["hf", *TABLE_FIELDS]}
    for one in lines:
        row = dict(zip(FIELDS, one.split("\t"), strict=True))
        for table, field in TABLE_FIELDS.items():
            values = RULES[field].values(row[field])
            tables[table].update((row["htid"], value) for value in values)
            row[field] = ",".join(values)
        stamp = row["rights_timestamp"]
        row["rights_timestamp"] = datetime.fromisoformat(stamp) if stamp else None
        row["access"] = row["access"] == "allow"
        row |= {
            name: int(row[name]) for name in ("ht_bib_key", "us_gov_doc_flag", "rights_date_used")
        }
        tables["hf"][tuple(row.values())] += 1
    return tables

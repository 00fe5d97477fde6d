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


def line_in_state(htid, state):
    """Each volume has two records to itself, so that some changes move it and some do not."""
    return line(htid, ht_bib_key=f"{HTIDS.index(htid) + 1:08d}{state // 3}", **STATES[state])


def random_lines(rng, is_full):
    htids = rng.choices(HTIDS, k=rng.randint(6, 14) if is_full else rng.randint(0, 6))
    lines = [line_in_state(htid, rng.choice(range(len(STATES)))) for htid in htids]
    if len(lines) > 2 and rng.random() < 0.3:
        lines.insert(rng.randrange(len(lines)), line(rng.choice(HTIDS), ht_bib_key="bad"))
    return lines


def random_files(rng, days):
    """Return (name, lines) in the order of arrival, which is not always that of their dates."""
    files = []
    for offset in range(days):
        day = date(2026, 3, 1) + timedelta(offset)
        for kind in ["full", "upd"] if offset == 0 or rng.random() < 0.3 else ["upd"]:
            lines = random_lines(rng, kind == "full")
            files.append(
                (offset + rng.choice([0, 0, 0, 2.5]), f"hathi_{kind}_{day:%Y%m%d}.txt", lines)
            )
    return [file[1:] for file in sorted(files, key=lambda file: file[0])]


def random_steps(rng, days):
    """Mix corrections and undos into a run of files. An undo is a name with None for its lines."""
    steps = []
    for name, lines in random_files(rng, days):
        steps.append((name, lines))
        while rng.random() < 0.4:
            earlier, _ = rng.choice(steps[-4:] if rng.random() < 0.7 else steps)
            is_undo = earlier in standing_files(steps) and rng.random() < 0.6
            steps.append((earlier, None if is_undo else random_lines(rng, "full" in earlier)))
    return steps


def standing_files(steps):
    """Return each file's last version, leaving out any that came after a newer full file."""
    files, undone = {}, set()
    for name, lines in steps:
        newest_full = max((Name(x).order for x in files if "full" in x), default=0)
        if lines is None:
            del files[name]
            undone.add(name)
        elif Name(name).order >= newest_full or (name in undone and name not in files):
            files[name] = lines
    return files


def lines_in_force(steps, day=date.max):
    """Apply the standing files in date order."""
    in_force = {}
    for name, lines in sorted(standing_files(steps).items(), key=lambda file: Name(file[0]).order):
        if Name(name).date > day:
            break
        if "full" in name:
            named = {one.split("\t")[0] for one in lines}
            in_force = {htid: one for htid, one in in_force.items() if htid in named}
        in_force |= {one.split("\t")[0]: one for one in lines if "\tbad\t" not in one}
    return sorted(in_force.values())


def expected_history(steps, days):
    """Return (htid, first day, last day) for each run of days on which a line was in force."""
    spans, open_since = [], {}
    for day in days:
        today = set(lines_in_force(steps, day))
        for ended in open_since.keys() - today:
            spans.append((ended.split("\t")[0], open_since.pop(ended), day - timedelta(1)))
        open_since = dict.fromkeys(today, day) | open_since
    return Counter(spans + [(one.split("\t")[0], day, None) for one, day in open_since.items()])


def expected_redirects(steps):
    """Return (old, new) for each record that a standing file gave a volume, which has left it."""

    def records(lines):
        fields = (one.split("\t") for one in lines)
        return {htid: int(record) for htid, _, _, record, *_ in fields if record != "bad"}

    now = records(lines_in_force(steps))
    return {
        (old, now[htid])
        for lines in standing_files(steps).values()
        for htid, old in records(lines).items()
        if now.get(htid, old) != old
    }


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

"""One self-contained page of charts about the corpus and its recent loads."""

from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

import jinja2

from ingest.engines import Database

MOST_BARS = 12
RECENT_LOADS = 14
OPEN_IN = {
    "everywhere": "Open everywhere",
    "us": "Open in the US only",
    "outside_us": "Open outside the US only",
    "closed": "Closed",
}


def report_page(database: Database) -> str:
    facets: dict[str, Counter[str]] = defaultdict(Counter)
    for facet, value, count in database.query("select facet, value, volume_count from hf_summary"):
        facets[facet][value.strip() or "Unknown"] += count

    def largest(facet: str, seed: str | None = None) -> list[tuple[str, int]]:
        meanings: dict[str, str] = (
            dict(database.query(f"select code, meaning from {seed}")) if seed else {}
        )
        ranked = sorted(facets[facet].items(), key=lambda bar: (-bar[1], bar[0]))
        bars = [
            (f"{meanings[code]} ({code})" if code in meanings else code, n) for code, n in ranked
        ]
        if len(bars) <= MOST_BARS:
            return bars
        rest = bars[MOST_BARS - 1 :]
        return [*bars[: MOST_BARS - 1], (f"{len(rest):,} others", sum(n for _, n in rest))]

    loads = database.query(
        "select hathifile, line_count, added_count, changed_count, removed_count, rejected_count,"
        f" load_id from hf_log where load_id > 0 order by load_id desc limit {RECENT_LOADS}"
    )
    rejects = database.query(
        "select hathifile, reason, count(*), min(line_number) from hf_rejects"
        f" where load_id >= {loads[-1][-1] if loads else 0}"
        " group by load_id, hathifile, reason order by load_id desc, 3 desc, 2"
    )
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return jinja2.Template(source, autoescape=True, trim_blocks=True).render(
        today=date.today(),
        total=facets["open_in"].total(),
        headlines=[(label, facets["open_in"][key]) for key, label in OPEN_IN.items()],
        charts={
            # A Creative Commons code says the same as its long name.
            "Rights": largest("rights", "hf_rights_codes where code not like 'cc-%'"),
            "Provider": largest("provider"),
            "Century of publication": centuries(facets["century"]),
            "Language": largest("language"),
            "Format": largest("format", "hf_format_codes"),
            "Volumes with each identifier": largest("identifier"),
        },
        loads=loads,
        rejects=rejects,
    )


def centuries(counts: Counter[str]) -> list[tuple[str, int]]:
    """Give the sparse early centuries one bar, and count years that have not come as unknown."""
    bars: Counter[str] = Counter()
    for year in sorted(map(int, filter(str.isdecimal, counts))):
        if year <= date.today().year:
            bars["Before 1500" if year < 1500 else f"{year}s"] += counts[str(year)]
    bars["Unknown"] = counts.total() - bars.total()
    return list((+bars).items())

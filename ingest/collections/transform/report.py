"""One self-contained page about a collection's mapped records."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import jinja2
import orjson

from ingest.collections.mapping.profile import profile_fields
from ingest.collections.notices import Notice, read_notices
from ingest.collections.stored import whole_harvests
from ingest.collections.transform.job import Job
from ingest.collections.transform.links import THUMBNAIL, WELL_FORMED, Link, LinkCheck
from ingest.collections.transform.outcome import Outcome
from ingest.engines import Database
from ingest.engines.results import python_rows, stream

LANDING_PAGE, MANIFEST = "landing page", "IIIF manifest"
LINK_KINDS = {
    "agg_preview": THUMBNAIL,
    "agg_is_shown_at": LANDING_PAGE,
    "agg_is_shown_by": "file",
    "agg_has_view": "view",
}


@dataclass
class Coverage:
    record_count: int
    value_counts: Counter[str] = field(default_factory=Counter)  # By language.


@dataclass(frozen=True)
class Findings:
    coverage: dict[str, Coverage]
    links: list[Link]
    page_rights_count: int
    notices: list[Notice]


def read_findings(database: Database, job: Job) -> Findings:
    marks, fields = database.any_of(list(LINK_KINDS))
    batches = stream(
        database,
        f"select id, field, value, details from {database.public}.dlme_values"
        f" where data_path = ? and field in {marks} order by line_number, field, position",
        [job.data_path, *fields],
    )
    links, page_rights_count = [], 0
    for record_id, name, url, details in (row for batch in batches for row in python_rows(batch)):
        keys = orjson.loads(details or "{}")
        links.append(Link(record_id, LINK_KINDS[name], url))
        links += [Link(record_id, MANIFEST, x) for x in keys.get("wr_is_referenced_by", [])]
        if name == "agg_is_shown_at":
            page_rights_count += "wr_edm_rights" in keys or "wr_dc_rights" in keys
    notices = read_notices(database, whole_harvests(database, job.data_path)[-1].harvest_id)
    return Findings(read_coverage(database, job), links, page_rights_count, notices)


def read_coverage(database: Database, job: Job) -> dict[str, Coverage]:
    values, path = f"from {database.public}.dlme_values where data_path = ?", [job.data_path]
    having: dict[str, int] = dict(
        database.query(
            f"select field, count(distinct line_number) {values} and position = 1 group by 1", path
        )
    )
    coverage = {
        name: Coverage(having[name])
        for name in sorted(having)
        if name == "cho_title" or profile_fields()[name].requirement == "optional"
    }
    # A row of years stands for a run of them.
    counts = database.query(
        f"select field, language, count(*) {values} and field not like 'cho_date_range_%'"
        " group by 1, 2 union all select"
        " case when calendar = 'hijri' then 'cho_date_range_hijri' else 'cho_date_range_norm' end,"
        f" '', sum(last_year - first_year + 1) from {database.public}.dlme_years"
        " where data_path = ? group by calendar",
        path * 2,
    )
    for name, language, count in sorted(counts):
        if name in coverage:
            coverage[name].value_counts[language] = int(count)
    return coverage


def report_page(job: Job, outcome: Outcome, findings: Findings, check: LinkCheck | None) -> str:
    failures = check.failures if check else {}
    bad_links = {
        link: failures.get(link.url, "it is malformed.")
        for link in findings.links
        if link.url in failures or not WELL_FORMED.fullmatch(link.url)
    }
    having = {name: found.record_count for name, found in findings.coverage.items()}
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return jinja2.Template(source, autoescape=True, trim_blocks=True).render(
        job=job,
        today=date.today(),
        outcome=outcome,
        coverage=findings.coverage,
        resources={
            kind: len({link.record_id for link in findings.links if link.kind == kind})
            for kind in (THUMBNAIL, LANDING_PAGE, MANIFEST)
        },
        notices=findings.notices,
        bad_links=bad_links,
        check=check,
        rights={
            "cho_dc_rights": having.get("cho_dc_rights", 0),
            "wr_edm_rights or wr_dc_rights, on the landing page": findings.page_rights_count,
            "agg_edm_rights": having.get("agg_edm_rights", 0),
        },
    )

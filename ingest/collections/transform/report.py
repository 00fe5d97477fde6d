"""One self-contained page about a collection's mapped records."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import jinja2

from ingest.collections.mapping.profile import profile_fields
from ingest.collections.notices import Notice
from ingest.collections.transform import links
from ingest.collections.transform.findings import LANDING_PAGE, MANIFEST, THUMBNAIL, Findings
from ingest.collections.transform.job import Job
from ingest.collections.transform.outcome import Outcome
from ingest.console import counted, warn
from ingest.destination import destination


@dataclass
class Coverage:
    record_count: int
    value_counts: Counter[str] = field(default_factory=Counter)  # By language.


@dataclass(frozen=True)
class Report:
    job: Job
    outcome: Outcome
    findings: Findings
    notices: list[Notice]

    def write(self, folder: Path, *, check_links: bool) -> Path:
        path = folder / self.job.collection.file_name("report", "html")
        with destination(str(path), force=True) as file:
            file.write(self.page(check_links=check_links).encode())
        return path

    def page(self, *, check_links: bool) -> str:
        job, findings = self.job, self.findings
        check = links.check_links(job.collection, findings.links) if check_links else None
        if failures := check.failures if check else {}:
            warn(f"{job.label}: {counted(len(failures), 'link')} failed; see the report.")
        bad_links = {
            link: failures.get(link.url, "it is malformed.")
            for link in findings.links
            if link.url in failures or not links.WELL_FORMED.fullmatch(link.url)
        }
        source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
        return jinja2.Template(source, autoescape=True, trim_blocks=True).render(
            job=job,
            today=date.today(),
            outcome=self.outcome,
            coverage=self.coverage(),
            resources={
                kind: len({link.record_id for link in findings.links if link.kind == kind})
                for kind in (THUMBNAIL, LANDING_PAGE, MANIFEST)
            },
            notices=self.notices,
            bad_links=bad_links,
            check=check,
            rights={
                "cho_dc_rights": findings.record_counts["cho_dc_rights"],
                "wr_edm_rights or wr_dc_rights, on the landing page": findings.page_rights_count,
                "agg_edm_rights": findings.record_counts["agg_edm_rights"],
            },
        )

    def coverage(self) -> dict[str, Coverage]:
        coverage = {
            name: Coverage(count)
            for name, count in sorted(self.findings.record_counts.items())
            if name == "cho_title" or profile_fields()[name].requirement == "optional"
        }
        for (name, language), count in sorted(self.findings.value_counts.items()):
            if name in coverage:
                coverage[name].value_counts[language] = count
        return coverage

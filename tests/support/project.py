"""Change a copy of the dbt project as a user would."""

import json
import os
import re
from pathlib import Path

from tests.support.files import CHECKOUT


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def documented_sql(name):
    """Return the example in the docs that opens with this file name."""
    pages = "".join(page.read_text() for page in (CHECKOUT / "docs").glob("*.md"))
    return re.search(f"```sql\\n(-- {name}.*?)```", pages, re.DOTALL)[1]


def failed_tests():
    """Return the names of the tests that failed in the last plain dbt run."""
    run = json.loads(Path(os.environ["DBT_TARGET_PATH"], "run_results.json").read_text())
    return {r["unique_id"].split(".")[2] for r in run["results"] if r["status"] == "fail"}

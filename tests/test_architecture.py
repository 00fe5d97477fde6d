"""Imports point one way, and someone who only wants hf pays nothing for the rest."""

import re
import subprocess
import sys

import pytest

from tests.support.files import CHECKOUT

MAY_IMPORT = {
    "engines": set(),
    "hathifiles": {"engines"},
    "questions": {"engines", "hathifiles"},
    "collections": {"engines", "hathifiles"},  # The hathi_trust driver reads hf, as any client may.
}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_point_inwards(package):
    source = "\n".join(path.read_text() for path in (CHECKOUT / "ingest" / package).rglob("*.py"))
    imported = set(re.findall(r"^\s*from ingest\.(\w+)", source, re.MULTILINE))
    assert imported & {"cli", *MAY_IMPORT} - {package} == MAY_IMPORT[package]


def test_status_loads_neither_dbt_nor_the_collections_libraries():
    script = "import sys; from ingest.cli import main; main(['status']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "duckdb" in loaded and not {"dbt", "lxml", "orjson", "babel", "requests"} & set(loaded)

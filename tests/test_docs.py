"""What the docs show, works."""

import re
import shlex
import shutil

import pytest

from benchmarks.chart import chart
from ingest.cli import main
from tests.support.files import CHECKOUT

pytestmark = pytest.mark.adapter
PAGES = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]


@pytest.mark.parametrize(
    "name",
    [
        "questions.md",
        "files.md",
        "history.md",
        "holdings.md",
        "search.md",
        "worksets.md",
        "collections.md",
        "mapping.md",
        "publishing.md",
    ],
)
def test_each_shown_command_and_query_runs_on_the_sample(warehouse, home, name, monkeypatch):
    shutil.copytree(CHECKOUT / "sample", home / "sample")
    page = (CHECKOUT / "docs" / name).read_text()
    shown = re.findall(r"^\$ hathifiles (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(shown) > 4
    for exported in re.findall(r"^\$ export (.*)", page, re.MULTILINE):
        for setting in exported.split():
            monkeypatch.setenv(*setting.split("="))
    for command, output in shown:
        result = warehouse.run(*shlex.split(command))
        assert output in result.out
        assert not re.search("No volume|No record|Not found:|Wrote 0", result.err)
    if name != "questions.md":
        return
    queries = re.findall(
        r"```sql\n(.*?)```", (CHECKOUT / "models/overview.md").read_text(), re.DOTALL
    )
    assert queries and all(warehouse.query(query) for query in queries)


@pytest.mark.parametrize(
    "command",
    [
        "update",
        "land",
        "status",
        "lookup",
        "search",
        "index",
        "match",
        "changes",
        "export",
        "sql",
        "report",
        "reset",
        "undo",
        "shrink",
        "catalog",
        "harvest",
        "transform",
        "unmapped",
        "compare",
        "ready",
        "publish",
        "pending",
        "alert",
    ],
)
def test_help_ends_with_an_example(capsys, command):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert capsys.readouterr().out.splitlines()[-1].startswith(f"example: hathifiles {command} ")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_chart_shows_the_pages_figures():
    drawn = chart((CHECKOUT / "docs/speed.md").read_text())
    assert drawn == (CHECKOUT / "docs/speed.svg").read_text() and drawn.count("ours") > 3

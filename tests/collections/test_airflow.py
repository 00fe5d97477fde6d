"""The DAGs, in a real Airflow that has an environment of its own. `make test-airflow` runs these."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.files import CHECKOUT
from tests.support.provider import DATA, needs_real_responses

pytestmark = pytest.mark.airflow

DESCRIBE = """
import json, runpy, socket, sys
from airflow.sdk import DAG
dags, leave = [], DAG.__exit__
DAG.__exit__ = lambda dag, *more: dags.append(dag) or leave(dag, *more)
socket.socket.connect = None
runpy.run_path(sys.argv[1])
for dag in dags:
    dag.validate()
print(json.dumps({x.dag_id: [x.schedule, x.catchup, x.tasks[0].retries, list(x.task_group_dict)] for x in dags}))
"""
STATES = "select task_id, state from task_instance where dag_id = ? and run_id = (select max(run_id) from task_instance)"


class Airflow:
    def __init__(self, command, home):
        self.command, self.home = Path(command), home
        self.variables = {
            "AIRFLOW_HOME": str(home),
            "AIRFLOW__CORE__DAGS_FOLDER": str(CHECKOUT / "dags"),
            "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
            "HATHIFILES_COMMAND": str(Path(sys.executable).with_name("hathifiles")),
            "HATHIFILES_RETRIES": "0",
        }

    def run(self, *arguments, code=0, program="airflow", **variables):
        environment = os.environ | self.variables | variables
        result = subprocess.run(
            [self.command.with_name(program), *arguments],
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == code, result.stdout + result.stderr
        return result.stdout

    def test(self, dag_id, code=0):
        """Run a DAG, and return how each task ended."""
        self.run("dags", "test", dag_id, code=code)
        with closing(sqlite3.connect(self.home / "airflow.db")) as database:
            return dict(database.execute(STATES, [dag_id]))

    def dags(self):
        output = self.run(
            "-c",
            DESCRIBE,
            CHECKOUT / "dags/hathifiles_dags.py",
            program="python",
            HATHIFILES_RETRIES="",
        )
        return json.loads(output.splitlines()[-1])


@pytest.fixture(scope="module")
def airflow(request, tmp_path_factory):
    airflow = Airflow(request.config.getoption("airflow"), tmp_path_factory.mktemp("airflow"))
    airflow.run("db", "migrate")
    return airflow


def ended(states, group):
    return " ".join(
        states[f"{group}.{task}"]
        for task in ("harvest", "pending", "transform", "publish", "alert")
    )


def test_provider_goes_from_harvest_to_mail_and_then_skips(
    airflow, things, provider, dlme, mailbox, setenv
):
    things.warehouse.run("reset", "collections", "--yes")
    odd = "-{{ 1 }} $(x) ı.sh"
    things.offer(provider, [{"id": "u"}], "unmapped")
    things.define(
        "json",
        {"collection_url": f"{provider.url}/absent", "record_selector": "x"},
        odd,
        data_path="test/odd",
    )
    setenv({"CATALOG_SOURCE": things.root, "DBT_TARGET": things.warehouse.target})

    states = airflow.test("test", code=1)
    [odd_group] = {name.split(".")[0] for name in states} - {"things", "unmapped"}
    assert ended(states, "things") == "success success success success skipped"
    assert ended(states, "unmapped") == "success skipped skipped skipped skipped"
    assert (
        ended(states, odd_group) == "failed upstream_failed upstream_failed upstream_failed success"
    )
    assert sorted(mailbox.subjects()) == ["ETL Failure for test/odd", "ETL Report for test/things"]
    assert [re.findall(r'"id":"(\w+)', text) for _, text in dlme.received] == [["t0", "t1", "t2"]]

    things.root.with_name("test.yaml").unlink()
    things.offer(provider, [{"id": f"t{n}", "title": f"Thing {n}"} for n in range(3)])
    assert ended(airflow.test("test"), "things") == "success skipped skipped skipped skipped"
    assert len(mailbox.messages) == 2


def test_hathifiles_dag_loads_the_sample(airflow, warehouse, setenv):
    setenv({"HATHIFILES_DIR": CHECKOUT / "sample", "DBT_TARGET": warehouse.target})
    assert airflow.test("hathifiles_update") == {"update": "success"}
    assert warehouse.column("select count(*) from hf") == [15]


def test_schedules_follow_the_catalog_and_a_broken_provider_spoils_no_other(
    airflow, feed, setenv, home
):
    names = "together", "apart", "bad"
    feed.write(
        "catalog.yaml", json.dumps({"sources": {x: {"args": {"path": f"{x}.yaml"}} for x in names}})
    )
    sources = "sources: {a: {metadata: {schedule: '0 1 * * *'}}, b: {metadata: {}}}"
    feed.write("together.yaml", f"metadata: {{schedule: '30 13 15 Jan,Apr *'}}\n{sources}")
    feed.write("apart.yaml", f"metadata: {{separate_dags: true}}\n{sources}")
    feed.write("bad.yaml", f"metadata: {{schedule: '61 * * * *'}}\n{sources}")
    setenv({"CATALOG_SOURCE": feed.root, "DEFAULT_DAG_SCHEDULE": "@weekly"})
    assert airflow.dags() == {
        "hathifiles_update": ["30 13 * * *", False, 2, []],
        "together": ["30 13 15 Jan,Apr *", False, 2, ["a", "b"]],
        "apart_a": ["0 1 * * *", False, 2, []],
        "apart_b": ["@weekly", False, 2, []],
        "bad": ["@weekly", False, 0, []],
    }
    assert not (home / "hathifiles.duckdb").exists()


@needs_real_responses
def test_dlmes_own_catalog_gives_valid_dags(airflow, setenv, home):
    for folder in "catalogs", "catalogs_extra":
        shutil.copytree(DATA / folder, home / "catalogs", dirs_exist_ok=True)
    setenv({"CATALOG_SOURCE": home / "catalogs/catalog.yaml"})
    dags = airflow.dags()
    assert len(dags) >= 36 and dags["cambridge"][3] == ["genizah", "hebrew", "islamic"]

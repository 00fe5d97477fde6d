"""Airflow 3 DAGs for both feeds. Every task is one call of the `hathifiles` command line."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, TaskGroup, literal

COMMAND = os.environ.get("HATHIFILES_COMMAND") or "hathifiles"
# Left to itself, a task would run in a temporary folder, and a DuckDB file there would be lost.
HOME = str(Path(os.environ.get("AIRFLOW_HOME") or "~/airflow").expanduser())
NOTHING_PENDING = 3


def task(task_id: str, *arguments: str, **options: Any) -> BashOperator:
    # Side by side, tasks take turns at the database, and one turn may be a monthly file.
    command = f"HATHIFILES_WAIT=${{HATHIFILES_WAIT:-7200}} exec {shlex.join([COMMAND, *arguments])}"
    return BashOperator(
        task_id=task_id,
        bash_command=literal(command),  # A name in the catalog is never a template.
        cwd=literal(HOME),
        do_xcom_push=False,
        **options,
    )


def new_dag(name: str, schedule: str | None) -> DAG:
    return DAG(
        dag_id=as_id(name),
        schedule=schedule,
        start_date=datetime(2026, 1, 1, tzinfo=UTC),
        catchup=False,
        max_active_runs=1,
        default_args={
            "retries": int(os.environ.get("HATHIFILES_RETRIES") or 2),
            "retry_delay": timedelta(minutes=10),
        },
    )


def as_id(name: str) -> str:
    """Airflow allows few characters in an id. Codes for the others keep two names apart."""
    return re.sub(r"[^\w-]", lambda found: f"-{ord(found[0]):x}-", name)


def collection_tasks(provider: str, collection: str) -> None:
    names = "--", provider, collection
    harvest = task("harvest", "harvest", *names)
    pending = task("pending", "pending", *names, skip_on_exit_code=NOTHING_PENDING)
    transform = task("transform", "transform", *names)
    harvest >> pending >> transform >> task("publish", "publish", *names)
    # `publish` mails its own failures.
    [harvest, pending, transform] >> task("alert", "alert", *names, trigger_rule="one_failed")


def provider_dags(provider: dict[str, Any]) -> Iterator[DAG]:
    name, default = provider["name"], os.environ.get("DEFAULT_DAG_SCHEDULE") or "@daily"
    if provider["mistake"]:  # A DAG that fails shows it, and leaves the other providers alone.
        with new_dag(name, default) as dag:
            task("catalog", "catalog", "--", name, retries=0)
        yield dag
    elif provider["separate_dags"]:
        for collection, schedule in provider["collections"].items():
            with new_dag(
                f"{name}_{collection}", schedule or provider["schedule"] or default
            ) as dag:
                collection_tasks(name, collection)
            yield dag
    else:
        with new_dag(name, provider["schedule"] or default) as dag:
            for collection in provider["collections"]:
                with TaskGroup(as_id(collection)):
                    collection_tasks(name, collection)
        yield dag


def catalog_dags() -> list[DAG]:
    if not os.environ.get("CATALOG_SOURCE"):
        return []
    listing = subprocess.run(
        [COMMAND, "catalog", "--json"], capture_output=True, text=True, cwd=HOME
    )
    if listing.returncode:
        raise RuntimeError(listing.stderr)
    return [dag for provider in json.loads(listing.stdout) for dag in provider_dags(provider)]


# Airflow takes up each DAG that was made in a `with` block.
with new_dag("hathifiles_update", os.environ.get("HATHIFILES_SCHEDULE") or "30 13 * * *"):
    task("update", "update")

catalog_dags()

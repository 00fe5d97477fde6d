"""Run the command line on one database, and read what it left there."""

import io
import os
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from ingest.cli import main
from ingest.engines import connect
from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.operate.undo import undo
from ingest.hathifiles.tables import VOLUME_TABLES
from ingest.profile import read_target
from tests.support.files import CHECKOUT, write


@dataclass
class Result:
    out: str
    err: str


@dataclass
class Warehouse:
    target: str
    folder: Path  # Where its hathifiles are.

    def run(self, *arguments, code=0):
        target = [] if arguments[0] == "compare" else ["--target", self.target]
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                actual = main([*map(str, arguments), *target])
            except SystemExit as exit:
                actual = exit.code
        result = Result(out.buffer.getvalue().decode(), err.getvalue())
        assert actual == code, result.out + result.err
        return result

    def dbt(self, *arguments, code=0):
        return self.run("dbt", "--no-use-colors", *arguments, code=code)

    def write(self, name, content):
        return write(self.folder / name, content)

    def land(self, name, content, *options, code=0):
        return self.run("land", self.write(name, content), *options, code=code)

    def land_undo(self, name):
        """Do what `undo` does before it builds."""
        with self.connect(write=True) as database:
            undo(database, name, confirm=lambda _: None)

    def exported(self, *options):
        output = self.run("export", "--format", "hathifile", "--output", "-", *options).out
        return sorted(output.splitlines())

    def update(self, name, content, *options, code=0):
        return self.run("update", self.write(name, content), *options, code=code)

    def start(self, *arguments, program=("-m", "ingest"), **options):
        """Start a real process, for what only a process can show."""
        command = [sys.executable, *program, *map(str, arguments), "--target", self.target]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, **pipes | options)

    def start_plain_dbt(self, *arguments, project=CHECKOUT, **options):
        program = [Path(sys.executable).with_name("dbt")]
        return self.start(*arguments, program=program, cwd=project, **options)

    def connect(self, write=False):
        return connect(read_target(self.target), write=write)

    def query(self, sql, write=False):
        with self.connect(write) as database:
            return database.query(sql.replace("staging.", f"{database.staging}."))

    def execute(self, sql):
        self.query(sql, write=True)

    def column(self, sql):
        return [row[0] for row in self.query(sql)]

    def tables(self, names=VOLUME_TABLES):
        """Return each table's rows, counting duplicates."""
        with self.connect() as database:
            return {name: Counter(database.query(f"select * from {name}")) for name in names}

    def dump_staging(self):
        """Copy the staging tables aside. Returns the function that puts them back."""
        with self.connect(write=True) as database:
            names = [
                f"{database.staging}.{name}"
                for name in database.relations(staging=True)
                if name.startswith(("hathifiles_", "collections_"))
            ]
            copies = {name: "dump_" + name.rpartition(".")[2] for name in names}
            for name, copy in copies.items():
                database.query(f"create table {copy} as select * from {name}")

        def restore():
            with self.connect(write=True) as database:
                for name, copy in copies.items():
                    database.query(f"delete from {name}")
                    database.query(f"insert into {name} select * from {copy}")

        return restore

    def log(self):
        return self.query(
            "select hathifile, line_count, added_count, changed_count, removed_count,"
            " rejected_count from hf_log order by load_id"
        )

    def lines(self):
        """Return the landed lines that are in force, sorted. Needs no build."""
        rows = self.query(
            f"select line_number, {', '.join(FIELDS)} from staging.hathifiles_rows"
            " where load_id in (select load_id from staging.hathifiles_loads) order by load_id"
        )
        newest = {row[1]: row for row in rows}
        return sorted("\t".join(row[1:]) for row in newest.values() if row[0])


def copy_project(destination):
    """Copy the checkout, to be changed as a user would. Returns the environment that runs it."""
    for name in "dbt", "ingest", "macros", "models", "seeds", "tests/data", "tests/generic":
        shutil.copytree(CHECKOUT / name, destination / name)
    for name in "dbt_project.yml", "profiles.yml", "selectors.yml":
        shutil.copy(CHECKOUT / name, destination)
    return os.environ | {
        "PYTHONPATH": str(destination),
        "DBT_TARGET_PATH": str(destination / "target"),
    }


def finish(process, code=0):
    """Return a process's output. A code of None stands for any failure."""
    output, _ = process.communicate(timeout=240)
    assert process.returncode != 0 if code is None else process.returncode == code, output
    return output

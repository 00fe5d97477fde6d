"""Answer for a past day, by running the models' own SQL on the rows that were in force then."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import jinja2
import pyarrow as pa

from ingest.console import warn
from ingest.engines import Database
from ingest.engines.duckdb import DuckDB
from ingest.engines.results import stream_among
from ingest.errors import IngestError
from ingest.hathifiles.land.format_1 import is_misrecorded
from ingest.hathifiles.land.history import read_history
from ingest.hathifiles.tables import VOLUME_TABLES
from ingest.project import project_folder

# The public tables that follow from the volumes' rows alone.
TABLES = (
    *VOLUME_TABLES,
    *("hf_access", "hf_lines", "hf_records", "hf_redirects", "hf_summary", "hf_volume_ids"),
)
LATEST = "int_volumes__latest"
DIALECT_MACROS = ("bigint_type", "normalised", "one_row_per_item")


@dataclass
class AsOf:
    """The tables as they are now if `day` is None."""

    database: Database
    day: date | None = None

    def __post_init__(self) -> None:
        if self.day:
            self.check_day(self.day)
            if isinstance(self.database, DuckDB):
                from ingest.hathifiles.identifiers import udfs

                udfs.register(self.database.connection)

    def check_day(self, day: date) -> None:
        require(self.database, LATEST)
        [(first, last)] = self.database.query("select min(day), max(day) from int_loads__standing")
        if not first or day < first:
            begins = f"begins on {first}" if first else "is empty"
            raise IngestError(f"the history {begins}, so nothing is known of {day}.")
        history = read_history(self.database)
        if day > last:
            warn(f"the newest file is of {last}, so later files may still change the answer.")
        elif day not in {load.file_date for load in history.files}:
            warn(f"no file of {day} is loaded, so this is the answer for the last day before it.")
        for load in history.files:
            if load.file_date == day and is_misrecorded(load, history):
                warn(
                    f"release 0.1.0 misrecorded {load.file_name}. Load it again to repair this day."
                )

    def query(self, sql: str, tables: Iterable[str]) -> str:
        """Return a query in which the names of these tables stand for their rows on the day."""
        if not self.day:
            return sql
        definitions: dict[str, str] = {}
        for table in tables:
            self.define(table, definitions)
        # DuckDB would otherwise copy every row of a table that is read twice.
        verb = "as" if self.database.is_mysql else "as not materialized"
        listed = ", ".join(f"{name} {verb} (\n{body}\n)" for name, body in definitions.items())
        return f"with {listed} {sql}"

    def among(
        self,
        sql: str,
        tables: Iterable[str],
        values: pa.Array,
        parameters: Sequence[Any] = (),
        ending: str = "",
    ) -> pa.RecordBatchReader:
        """Run such a query, which ends in `in`, on any number of values."""
        sql = self.query(sql, tables)
        return stream_among(
            self.database, sql, values, parameters, ending=ending, has_index=not self.day
        )

    def define(self, model: str, definitions: dict[str, str]) -> str:
        """Add a model to the definitions, after the models that it reads. Return its name."""
        public, day = self.database.public, f"date '{self.day}'"
        if model in definitions:
            return model
        if model in ("int_volumes__current", "int_volumes__applied"):
            definitions[model] = f"select * from {self.define(LATEST, definitions)}"
        elif model == "int_volumes__timeline":
            definitions[model] = f"select * from {public}.{model} where day <= {day}"
        elif model in (*TABLES, LATEST):
            [path] = (project_folder() / "models").rglob(f"{model}.sql")
            try:
                template = self.jinja.from_string(path.read_text(encoding="utf-8"))
                definitions[model] = template.render(ref=lambda x: self.define(x, definitions))
            except jinja2.TemplateError as error:
                raise IngestError(
                    f"--as-of cannot run {path}, as it was edited: {error}."
                ) from error
        return model

    @cached_property
    def jinja(self) -> jinja2.Environment:
        """As much of dbt as those models use, without the seconds that starting it takes."""
        jinja, is_mysql = jinja2.Environment(), self.database.is_mysql
        engine = "mysql" if is_mysql else "duckdb"
        shared: dict[str, Any] = jinja.globals
        shared |= {
            "adapter": SimpleNamespace(dispatch=lambda name: shared[f"{engine}__{name}"]),
            "config": lambda **_: "",
            "is_incremental": lambda: False,
            "is_mysql": lambda: is_mysql,
            "return": lambda value: value,
        }
        for name in DIALECT_MACROS:
            source = (project_folder() / f"macros/engines/{name}.sql").read_text(encoding="utf-8")
            macros = vars(jinja.from_string(source).module)
            shared |= {key: macro for key, macro in macros.items() if not key.startswith("_")}
        return jinja


def require(database: Database, name: str) -> None:
    if name not in database.relations():
        raise IngestError(f"{database.label} does not have {name} yet. Run `hathifiles update`.")

"""The dbt-duckdb plugin that lets the models run a stored mapping."""

from itertools import groupby
from operator import itemgetter

import duckdb
import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb.func import PythonUDFType
from duckdb.sqltypes import INTEGER, VARCHAR


class Plugin(BasePlugin):  # type: ignore[misc]
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        """Add hold_mapping(plan), which gives a handle, and map_record(handle, fields).

        A plan may be long, and a handle spares passing it with every record.
        """
        plans: list[str] = []

        def hold_mapping(plan: str) -> int:
            plans.append(plan)
            return plans.index(plan)

        def map_record(handles: pa.ChunkedArray, fields: pa.ChunkedArray) -> pa.Array:
            from ingest.collections.mapping.batches import map_records  # It needs an extra.

            mapped = []
            records = zip(handles.to_pylist(), fields.to_pylist(), strict=True)
            for handle, group in groupby(records, itemgetter(0)):
                mapped += map_records(plans[handle], [text for _, text in group])
            return pa.array(mapped, pa.string())

        conn.create_function("hold_mapping", hold_mapping, [VARCHAR], INTEGER)
        conn.create_function(
            "map_record", map_record, [INTEGER, VARCHAR], VARCHAR, type=PythonUDFType.ARROW
        )

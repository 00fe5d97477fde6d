"""The identifier rules over whole Arrow columns, for DuckDB and for landing on a server."""

from collections.abc import Callable

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from duckdb.func import PythonUDFType
from duckdb.sqltypes import VARCHAR

from ingest.hathifiles.identifiers import RULES, Rule
from ingest.hathifiles.rules_stamp import rules_stamp


def normalise(rule: Rule, fields: pa.Array) -> pa.Array:
    """Return each field's normal values, joined by commas. Python sees a repeated field once."""
    unsettled = pc.invert(pc.match_substring_regex(fields, f"^{rule.settled}$"))
    encoded = fields.filter(unsettled).dictionary_encode()
    lists = [",".join(rule.values(field)) for field in encoded.dictionary.to_pylist()]
    return pc.replace_with_mask(
        fields, unsettled, pa.array(lists, fields.type).take(encoded.indices)
    )


def register(connection: duckdb.DuckDBPyConnection) -> None:
    """Add normalise_isbn(field) and its like, and identifier_rules()."""

    def udf(rule: Rule) -> Callable[[pa.ChunkedArray], pa.Array]:
        return lambda fields: normalise(rule, fields.combine_chunks())

    text, arrow = VARCHAR, PythonUDFType.ARROW
    for field, rule in RULES.items():
        connection.create_function(f"normalise_{field}", udf(rule), [text], text, type=arrow)
    connection.create_function("identifier_rules", rules_stamp, [], text)

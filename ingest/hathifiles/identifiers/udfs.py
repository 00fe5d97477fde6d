"""The identifier rules over whole Arrow columns, for DuckDB and for landing on a server."""

from collections.abc import Callable

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import xxhash
from duckdb.func import PythonUDFType
from duckdb.sqltypes import VARCHAR

from ingest.hathifiles.identifiers.rules import RULES, Rule
from ingest.hathifiles.identifiers.stamp import rules_stamp

# Enough for the 2,048-row vectors of the whole corpus.
MOST_REMEMBERED = 20_000


def normal_lists(rule: Rule, fields: list[str]) -> pa.Array:
    """Return each field's normal values, joined by commas. A repeated field is worked on once."""
    lists = {field: ",".join(rule.values(field)) for field in set(fields)}
    return pa.array(list(map(lists.__getitem__, fields)), pa.string())


def normalise(rule: Rule, fields: pa.Array) -> pa.Array:
    """Do outside DuckDB what the macro `normalised` does in it."""
    unsettled = pc.invert(pc.match_substring_regex(fields, f"^{rule.settled}$"))
    return pc.replace_with_mask(
        fields, unsettled, normal_lists(rule, fields.filter(unsettled).to_pylist())
    )


def udf(rule: Rule) -> Callable[[pa.ChunkedArray], pa.Array]:
    # hf, an identifier table and their tests pass the same vectors, so each result is kept.
    remembered: dict[int, pa.Array] = {}

    def call(vector: pa.ChunkedArray) -> pa.Array:
        fields = vector.to_pylist()
        key = xxhash.xxh3_128_intdigest(f"{len(fields)} {chr(9).join(fields)}".encode())
        if (lists := remembered.get(key)) is None:
            lists = normal_lists(rule, fields)
            if len(remembered) < MOST_REMEMBERED:
                remembered[key] = lists
        return lists

    return call


def register(connection: duckdb.DuckDBPyConnection) -> None:
    """Add normalise_isbn(field) and its like, settled_pattern(name) and identifier_rules()."""
    for name, rule in RULES.items():
        connection.create_function(
            f"normalise_{name}", udf(rule), [VARCHAR], VARCHAR, type=PythonUDFType.ARROW
        )
    connection.create_function(
        "settled_pattern", lambda name: RULES[name].settled, [VARCHAR], VARCHAR
    )
    connection.create_function("identifier_rules", rules_stamp, [], VARCHAR)

"""Write a stream of Arrow batches in each output format."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines.results import python_rows
from ingest.questions.display import json_lines, table_lines, text_of
from ingest.spreadsheet_cells import FORMULA
from ingest.workers import in_order


def write(result: pa.RecordBatchReader, form: str, file: IO[bytes]) -> int:
    """Return the number of rows written."""
    row_count = 0

    def batches() -> Iterator[pa.RecordBatch]:
        nonlocal row_count
        for batch in result:
            row_count += batch.num_rows
            yield batch

    names = result.schema.names
    if form == "parquet":
        from pyarrow import parquet

        with parquet.ParquetWriter(file, result.schema, compression="zstd") as writer:
            for batch in batches():
                writer.write_batch(batch)
    elif form in ("hathifile", "workset"):
        file.write(b"volume\n" if form == "workset" else b"")
        for batch in batches():
            file.write(joined(batch.columns, "\t"))
    elif form in ("csv", "tsv"):
        file.write(delimited([pa.array([name]) for name in names], form))
        with ThreadPoolExecutor() as pool:
            file.writelines(in_order(pool, lambda x: delimited(x.columns, form), batches(), lead=2))
    else:
        rows = (row for batch in batches() for row in python_rows(batch))
        for text in {"table": table_lines, "json": json_lines}[form](names, rows):
            file.write(text.encode())
    return row_count


def delimited(columns: list[pa.Array], form: str) -> pa.Buffer:
    """CSV is for spreadsheets, so there a formula is made text. TSV keeps every value exact."""
    delimiter, cells = "," if form == "csv" else "\t", []
    for column in columns:
        text = as_text(column)
        if not (pa.types.is_primitive(column.type) or pa.types.is_decimal(column.type)):
            if form == "csv":
                text = where(text, FORMULA.pattern, "'", "")
            text = where(pc.replace_substring(text, '"', '""'), f'["\r\n{delimiter}]', '"', '"')
        cells.append(text)
    return joined(cells, delimiter)


def where(text: pa.Array, pattern: str, before: str, after: str) -> pa.Array:
    """Wrap the values that match."""
    matches = pc.match_substring_regex(text, pattern)
    wrapped = pc.binary_join_element_wise(before, text.filter(matches), after, "")
    return pc.replace_with_mask(text, matches, wrapped) if len(wrapped) else text


def as_text(column: pa.Array) -> pa.Array:
    try:
        text = column.cast(pa.string())
    except pa.ArrowException:  # Lists, intervals and the like.
        text = pa.array(
            [None if v is None else text_of(v) for v in column.to_pylist()], pa.string()
        )
    if pa.types.is_timestamp(column.type):
        text = pc.replace_substring(text, ".000000", "")
    return text.fill_null("")


def joined(columns: list[pa.Array], delimiter: str) -> pa.Buffer:
    lines = pc.binary_join_element_wise(pc.binary_join_element_wise(*columns, delimiter), "\n", "")
    return pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer()

"""Write a harvest's records as DLME's data.json or data.csv."""

import csv
import io
import json
from collections.abc import Iterator
from typing import IO, Any

from ingest.collections.documents import json_text
from ingest.collections.spool import Spool
from ingest.spreadsheet_cells import as_plain_text


def write_records(spool: Spool, form: str, file: IO[bytes], *, unfiltered: bool) -> None:
    """Every record has every key; one that only other records have is null."""

    def records() -> Iterator[dict[str, Any]]:
        condition = "not is_final" if unfiltered else "is_final"
        return (json.loads(fields) for (fields,) in spool.rows("records", "fields", condition))

    keys = sorted(
        {key for record in records() for key in record}, key=lambda key: (key != "id", key)
    )
    text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
    if form == "json":
        text.write("[")
        for number, record in enumerate(records()):
            text.write(
                f"{',' if number else ''}\n{json_text({key: record.get(key) for key in keys})}"
            )
        text.write("\n]\n")
    else:
        writer = csv.writer(text)
        writer.writerow(map(as_plain_text, keys))
        writer.writerows([cell(record.get(key)) for key in keys] for record in records())
    text.detach()


def cell(value: Any) -> Any:
    return json_text(value) if isinstance(value, list | dict | bool) else as_plain_text(value)

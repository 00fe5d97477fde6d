"""Write a harvest's records as DLME's data.json or data.csv."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from ingest.collections.harvest.documents import json_text
from ingest.spreadsheet_cells import as_plain_text


def write_records(read: Callable[[], Iterable[str]], form: str, file: IO[bytes]) -> None:
    """Take each record as JSON. One gets null for a key that only other records have."""

    def records() -> Iterator[dict[str, Any]]:
        return map(json.loads, read())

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

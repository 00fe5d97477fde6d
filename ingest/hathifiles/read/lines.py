"""Read a hathifile in any of its forms as numbered, fingerprinted lines."""

import io
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import repeat
from pathlib import Path

import numpy as np
import pyarrow as pa
import xxhash
from numpy.typing import NDArray

from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.names import Name
from ingest.hathifiles.read.blocks import BrokenFile, read_blocks
from ingest.hathifiles.read.layout import find_layout
from ingest.hathifiles.read.sieve import Sieve
from ingest.hathifiles.read.spreadsheet import Sheet
from ingest.web_pages import is_html

MOST_LINES = 100_000_000
SCHEMA = pa.schema(
    {
        "line_number": pa.int32(),
        "fingerprint": pa.int64(),
        "line": pa.string(),
        "is_utf8": pa.bool_(),
    }
)


class Lines:
    """One pass over a file. The checksum is complete when the pass is."""

    def __init__(self, path: Path, name: Name) -> None:
        self.path, self.name = path, name
        self.digest = xxhash.xxh3_128()

    @property
    def checksum(self) -> str:
        return self.digest.hexdigest()

    def blocks(self) -> Iterator[bytes]:
        """Yield blocks of tab-separated lines, each line with its newline."""
        read = partial(read_blocks, self.path, self.name.text)
        with closing(read()) as blocks:
            start = next(blocks, b"")
        refuse_other_formats(start)
        layout = find_layout(start)
        for block in Sheet(layout, read).blocks() if layout else read():
            if block and not block.endswith(b"\n"):
                refuse_cut_line(block)
                block = block.removesuffix(b"\r") + b"\n"
            self.digest.update(block)
            yield block

    def batches(self, sieve: Sieve | None) -> Iterator[pa.RecordBatch]:
        """Yield the lines, but for those that the sieve knows to be in force already."""
        count = 0
        for block in filter(None, self.blocks()):
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1
            numbers = np.arange(count + 1, count + len(ends) + 1, dtype=np.int32)
            count += len(ends)
            if count > MOST_LINES:
                raise BrokenFile(f"has over {MOST_LINES:,} lines, so it is no hathifile")
            if block.isspace():
                continue
            lines = tab_ended_lines(block, ends)
            # Without trailing tabs, so that an editor's stripping them changes nothing.
            trimmed = map(bytes.rstrip, io.BytesIO(block), repeat(b"\t\n"))
            hashes = np.fromiter(map(xxhash.xxh3_64_intdigest, trimmed), np.uint64, len(ends))
            fingerprints = hashes.view(np.int64)
            if sieve:
                is_new = sieve.sift(fingerprints, numbers)
                numbers, fingerprints, lines = (
                    numbers[is_new],
                    fingerprints[is_new],
                    lines.filter(is_new),
                )
            yield pa.record_batch([numbers, fingerprints, *decoded(lines)], schema=SCHEMA)


def tab_ended_lines(block: bytes, ends: NDArray[np.intp]) -> pa.BinaryArray:
    """Return the block's lines with a tab for each newline, which spares trimming every one."""
    data = np.frombuffer(block, np.uint8).copy()
    data[ends - 1] = ord("\t")
    offsets = np.concatenate(([0], ends), dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.binary(), len(ends), buffers)


def decoded(lines: pa.BinaryArray) -> tuple[pa.Array, pa.Array]:
    """Return the lines as text, and whether each was UTF-8. Other bytes appear as escapes."""
    try:
        return lines.cast(pa.string()), pa.repeat(True, len(lines))
    except pa.ArrowInvalid:
        raw = lines.to_pylist()
        text = [line.decode(errors="backslashreplace") for line in raw]
        return pa.array(text), pa.array([a.encode() == b for a, b in zip(text, raw, strict=True)])


def refuse_other_formats(start: bytes) -> None:
    if is_html(start):
        raise BrokenFile("is an HTML page, not a hathifile")
    if start.startswith(b"PK\x03\x04"):
        advice = "Save it as UTF-8 text with tabs between the fields"
        raise BrokenFile("is a zip archive or a workbook", advice)


def refuse_cut_line(block: bytes) -> None:
    """Refuse a last line that has no newline and fewer fields than the lines before it."""
    *before, last = block.split(b"\n")
    fewest_tabs = len(FIELDS) - (2 if any(x.count(b"\t") == len(FIELDS) - 2 for x in before) else 1)
    if last.strip() and last.count(b"\t") < fewest_tabs:
        raise BrokenFile("ends early, in the middle of a line")

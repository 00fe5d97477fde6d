"""Stream a plain or gzipped file as large blocks of whole lines."""

import codecs
import io
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from isal import igzip, isal_zlib

from ingest.console import progress_bar

BLOCK_BYTES = 8 << 20
START_BYTES = 1 << 16
ENDLESS_LINE_BYTES = 32_000_000
GZIP_MAGIC = b"\x1f\x8b"


class BrokenFile(Exception):
    """Completes a sentence that starts with the file's name."""

    def __init__(self, fault: str, advice: str = "Fetch it again and repeat this command") -> None:
        super().__init__(fault)
        self.advice = advice


def read_blocks(path: Path, label: str) -> Generator[bytes, None, None]:
    """Yield UTF-8 with LF line ends and no BOM. Only the last block can lack its final newline."""
    if label.lower().endswith(".gz") and not path.stat().st_size:
        raise BrokenFile("has no bytes, where even an empty gzip file has a header")
    with (
        path.open("rb") as file,
        progress_bar(f"Reading {label}", path.stat().st_size) as bar,
        ThreadPoolExecutor(max_workers=1) as reader,
        naming_faults(),
    ):
        # By content, since browsers unpack files without renaming them.
        stream = igzip.open(file) if GZIP_MAGIC.startswith(file.peek(2)[:2]) else file
        stream = as_text_if_needed(stream)
        # The next block is inflated while the caller works on this one.
        upcoming, is_first = reader.submit(next_block, stream), True
        while block := upcoming.result():
            bar.update(file.tell() - bar.n)
            upcoming = reader.submit(next_block, stream)
            yield block.removeprefix(codecs.BOM_UTF8) if is_first else block
            is_first = False


@contextmanager
def naming_faults() -> Iterator[None]:
    try:
        yield
    except EOFError as error:
        raise BrokenFile("ends early: its gzip data is cut short") from error
    except (igzip.BadGzipFile, isal_zlib.error) as error:
        raise BrokenFile(f"holds corrupt gzip data ({error})") from error
    except UnicodeDecodeError as error:
        raise BrokenFile(f"holds corrupt UTF-16 ({error.reason})") from error


def as_text_if_needed(stream: IO[bytes]) -> IO[Any]:
    """Python's text layer reads UTF-16 and lines that end in CR alone. Bytes are quicker."""
    start = stream.read(START_BYTES)
    stream.seek(0)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return io.TextIOWrapper(stream, "utf-16")
    if b"\r" in start and b"\n" not in start:
        return io.TextIOWrapper(stream, "utf-8", "surrogateescape")
    return stream


def next_block(stream: IO[Any]) -> bytes:
    start, rest = stream.read(BLOCK_BYTES), stream.readline(ENDLESS_LINE_BYTES)
    if len(rest) == ENDLESS_LINE_BYTES:
        raise BrokenFile(
            f"has a line of over {ENDLESS_LINE_BYTES // 10**6} MB, so it is no hathifile"
        )
    block: bytes | str = start + rest
    if isinstance(block, str):
        return block.encode(errors="surrogateescape")
    return block.replace(b"\r\n", b"\n") if b"\r" in block else block

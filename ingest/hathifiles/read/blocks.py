"""Stream a plain or gzipped file as large blocks of whole lines."""

import codecs
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from isal import igzip, isal_zlib

from ingest.console import progress_bar

BLOCK_BYTES = 8 << 20
ENDLESS_LINE_BYTES = 32_000_000
GZIP_MAGIC = b"\x1f\x8b"


class BrokenFile(Exception):
    """Completes a sentence that starts with the file's name."""

    def __init__(self, fault: str, advice: str = "Fetch it again and repeat this command") -> None:
        super().__init__(fault)
        self.advice = advice


def read_blocks(path: Path, label: str) -> Generator[bytes, None, None]:
    """Yield blocks with LF line ends and no BOM. Only the last can lack its final newline."""
    if label.lower().endswith(".gz") and not path.stat().st_size:
        raise BrokenFile("has no bytes, where even an empty gzip file has a header")
    with (
        path.open("rb") as file,
        progress_bar(f"Reading {label}", path.stat().st_size) as bar,
        ThreadPoolExecutor(max_workers=1) as reader,
    ):
        # By content, since browsers unpack files without renaming them.
        stream = igzip.open(file) if GZIP_MAGIC.startswith(file.peek(2)[:2]) else file
        # The next block is inflated while the caller works on this one.
        upcoming, is_first = reader.submit(next_block, stream), True
        while block := upcoming.result():
            bar.update(file.tell() - bar.n)
            upcoming = reader.submit(next_block, stream)
            yield block.removeprefix(codecs.BOM_UTF8) if is_first else block
            is_first = False


def next_block(stream: IO[bytes]) -> bytes:
    try:
        block, rest = stream.read(BLOCK_BYTES), stream.readline(ENDLESS_LINE_BYTES)
    except EOFError as error:
        raise BrokenFile("ends early: its gzip data is cut short") from error
    except (igzip.BadGzipFile, isal_zlib.error) as error:
        raise BrokenFile(f"holds corrupt gzip data ({error})") from error
    if len(rest) == ENDLESS_LINE_BYTES:
        raise BrokenFile(
            f"has a line of over {ENDLESS_LINE_BYTES // 10**6} MB, so it is no hathifile"
        )
    block += rest
    return block.replace(b"\r\n", b"\n") if b"\r" in block else block

"""Open an output file that appears whole or not at all."""

import glob
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ingest.errors import IngestError

STDOUT = "-"
# The files that this command reads, with what to call each. No output may replace one.
INPUTS: dict[Path, str] = {}


def protect(path: Path, role: str = "an input of this command") -> Path:
    INPUTS[path.resolve()] = role
    return path


def refuse_inputs(path: Path) -> None:
    for used, role in INPUTS.items():
        if path.resolve() == used or (path.exists() and used.exists() and path.samefile(used)):
            raise IngestError(f"{path} is {role}, and was left as it is. Choose another name.")


def format_of(output: str, formats: Collection[str]) -> str | None:
    """Return the format that a file's extension names, under any `.gz`."""
    extension = Path(output.lower().removesuffix(".gz")).suffix.removeprefix(".")
    name = (
        "hathifile"
        if extension == "txt" and "hathifile" in formats
        else extension.replace("txt", "tsv")
    )
    return name if name in formats else None


@contextmanager
def destination(output: str, *, force: bool) -> Iterator[IO[bytes]]:
    path = Path(output)
    if output == STDOUT:
        yield sys.stdout.buffer
        return
    refuse_inputs(path)
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        with path.open("wb") as file:
            yield file
        return
    if path.exists() and not force:
        raise IngestError(
            f"{path} exists, and was left as it is. Choose another name, or add --force."
        )
    if not path.parent.is_dir():
        raise IngestError(f"there is no folder {path.parent}. Make it, or choose another name.")
    remove_abandoned_parts(path.resolve())
    partial = path.resolve().with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            if path.suffix.lower() == ".gz":
                from isal import igzip

                with igzip.IGzipFile(path.name, "wb", fileobj=file) as packed:
                    yield packed
            else:
                yield file
        refuse_inputs(path)  # Some are known only once the work has begun.
        partial.replace(path.resolve())
    finally:
        partial.unlink(missing_ok=True)


def remove_abandoned_parts(path: Path) -> None:
    """Delete what a killed command had written of this file."""
    for part in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(part.name.removeprefix(f".{path.name}.").removesuffix(".part")), 0)
            except ProcessLookupError:
                part.unlink(missing_ok=True)

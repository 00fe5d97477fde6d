"""Progress and warnings, which go to stderr and leave stdout to results."""

import sys
from typing import TYPE_CHECKING, NoReturn

from ingest.passwords import masked

if TYPE_CHECKING:
    from tqdm import tqdm

CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}


def printable(text: str) -> str:
    """A control character in a stranger's text must not reach the terminal."""
    return text.translate(CONTROLS).encode(errors="backslashreplace").decode()


def say(message: str) -> None:
    print(masked(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    say(f"warning: {message}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def progress_bar(label: str, total: int | None, unit: str = "B") -> "tqdm[NoReturn]":
    """Return a bar that appears only for slow work, and is sparing in a scheduler's log."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        leave=False,
        delay=max(interval, 1),
        mininterval=interval,
    )

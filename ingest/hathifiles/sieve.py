"""Set aside, before they are parsed, the lines of a full file that are already in force."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class Sieve:
    def __init__(self, fingerprints: NDArray[np.int64]) -> None:
        self.fingerprints = np.sort(fingerprints)
        self.last_lines = np.zeros(len(fingerprints), np.int32)
        self.held_count = 0

    def sift(
        self, fingerprints: NDArray[np.int64], numbers: NDArray[np.int32]
    ) -> NDArray[np.bool_]:
        """Note where each known line was last seen, and return which lines are new."""
        # Searching in sorted order keeps the processor's cache warm.
        order = np.argsort(fingerprints)
        places = np.empty_like(order)
        places[order] = np.searchsorted(self.fingerprints, fingerprints[order])
        is_known: NDArray[np.bool_] = self.fingerprints.take(places, mode="clip") == fingerprints
        np.maximum.at(self.last_lines, places[is_known], numbers[is_known])
        self.held_count += int(is_known.sum())
        return ~is_known

    def last_line_of(self, fingerprints: NDArray[np.int64]) -> NDArray[np.int32]:
        """Return the last line on which each fingerprint in force was seen, or 0."""
        return self.last_lines[np.searchsorted(self.fingerprints, fingerprints)]

    def unseen(self) -> pa.Table:
        candidates = self.fingerprints[self.last_lines == 0]
        # Should two volumes share a fingerprint, only the first of the pair is ever marked.
        return pa.table({"fingerprint": candidates[self.last_line_of(candidates) == 0]})

    @property
    def repeat_count(self) -> int:
        return self.held_count - int(np.count_nonzero(self.last_lines))

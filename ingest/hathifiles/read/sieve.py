"""Set aside, before they are parsed, the lines of a full file that are already in force."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Fingerprints = NDArray[np.int64]


class Sieve:
    def __init__(self, fingerprints: Fingerprints) -> None:
        self.fingerprints = np.sort(fingerprints)
        self.last_lines = np.zeros(len(fingerprints), np.int32)
        self.held_count = 0
        # Fingerprints are spread evenly, so their leading bits say nearly where each one is.
        self.bits = max(len(fingerprints).bit_length() - 1, 1)
        sizes = np.bincount(self.buckets(self.fingerprints), minlength=1 << self.bits)
        self.starts = (np.cumsum(sizes) - sizes).astype(np.int32)

    def buckets(self, fingerprints: Fingerprints) -> Fingerprints:
        return (fingerprints >> (64 - self.bits)) + (1 << (self.bits - 1))

    def places(self, fingerprints: Fingerprints) -> NDArray[np.int32]:
        """Do what `searchsorted` does, with two cache misses for each and not a dozen."""
        last = len(self.fingerprints) - 1
        places = np.minimum(self.starts[self.buckets(fingerprints)], last)
        short = np.arange(len(places))
        while len(short):
            at = places[short]
            short = short[(self.fingerprints[at] < fingerprints[short]) & (at < last)]
            places[short] += 1
        return places

    def sift(self, fingerprints: Fingerprints, numbers: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Note where each known line was last seen, and return which lines are new."""
        places = self.places(fingerprints)
        is_known: NDArray[np.bool_] = self.fingerprints[places] == fingerprints
        np.maximum.at(self.last_lines, places[is_known], numbers[is_known])
        self.held_count += int(is_known.sum())
        return ~is_known

    def last_line_of(self, fingerprints: Fingerprints) -> NDArray[np.int32]:
        """Return the last line on which each fingerprint in force was seen, or 0."""
        return self.last_lines[self.places(fingerprints)]

    def unseen(self) -> pa.Table:
        candidates = self.fingerprints[self.last_lines == 0]
        # Should two volumes share a fingerprint, only the first of the pair is ever marked.
        return pa.table({"fingerprint": candidates[self.last_line_of(candidates) == 0]})

    @property
    def repeat_count(self) -> int:
        return self.held_count - int(np.count_nonzero(self.last_lines))

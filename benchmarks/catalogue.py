"""Invent catalogue records with the fill rates, lengths and variety of the real full file."""

import random
from collections.abc import Iterator, Mapping
from functools import cache

from stdnum import ean, issn

Volume = list[str]

SYLLABLES = [a + b for a in "bcdfghklmnprstvw" for b in ("a", "e", "i", "o", "u", "er", "an", "é")]
RIGHTS = {"ic": 53, "pd": 30, "pdus": 12, "und": 4, "cc-by-4.0": 1}
REASONS = {"bib": 92, "ren": 3, "nfi": 2, "add": 1, "con": 1, "ncn": 1}
LANGUAGES = {"eng": 52, "ger": 9, "fre": 7, "spa": 7, "chi": 5, "rus": 4, "jpn": 4, "ita": 3}
PLACES = {"nyu": 14, "dcu": 12, "enk": 10, "gw ": 9, "fr ": 6, "xx ": 6, "cc ": 4, "ja ": 4}
# The htid's form, then the source, collection and provider codes.
LIBRARIES = [
    ("mdp.39015{:09d}", "MIU", "MIU", "umich"),
    ("mdp.49015{:09d}", "MIU", "MIU", "umich"),
    ("uc1.$b{}", "UC", "NRLF", "universityofcalifornia"),
    ("uc1.31822{:09d}", "UC", "UCSD", "universityofcalifornia"),
    ("hvd.32044{:09d}", "HVD", "HVD", "harvard"),
    ("uiug.30112{:09d}", "UIU", "UIUC", "illinois"),
    ("wu.89{:09d}", "WU", "WU", "wisc"),
    ("loc.ark:/13960/t{:08x}", "LOC", "LOC", "loc"),
]


@cache
def vocabulary() -> list[str]:
    """Return words repeated by a rough Zipf's law, so that text compresses as real titles do."""
    rng = random.Random(0)
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) for _ in range(60_000)]
    return [word for rank, word in enumerate(words, 1) for _ in range(1 + 60_000 // rank)]


def weighted(shares: Mapping[str, int]) -> list[str]:
    return [value for value, share in shares.items() for _ in range(share)]


def scattered(serial: int) -> int:
    """Map serial numbers one to one onto nine digits: real htids do not follow record order."""
    return serial * 387_420_489 % 10**9


class Catalogue:
    def __init__(self, seed: str) -> None:
        self.rng = random.Random(seed)
        self.rights, self.reasons = weighted(RIGHTS), weighted(REASONS)
        self.languages, self.places = weighted(LANGUAGES), weighted(PLACES)

    def records(self, serials: range) -> Iterator[list[Volume]]:
        """Yield records that hold, between them, one volume for each serial number."""
        start = serials.start
        while start < serials.stop:
            is_serial = self.chance(0.053)
            size = 1 + int(self.rng.expovariate(1 / 13.4 if is_serial else 1.1))
            yield self.record(range(start, min(start + size, serials.stop)), is_serial)
            start += size

    def record(self, serials: range, is_serial: bool) -> list[Volume]:
        rng = self.rng
        year = 9999 if self.chance(0.075) else int(rng.triangular(1700, 2020, 1985))
        rights = rng.choice(self.rights)
        access = "deny" if rights in ("ic", "und") else "allow"
        oclc = self.oclc() if self.chance(0.95) else ""
        isbn = self.isbn() if not is_serial and self.chance(0.21) else ""
        serial_number = self.issn() if is_serial and self.chance(0.5) else ""
        lccn = self.lccn() if self.chance(0.52) else ""
        title = self.words(3, 20).capitalize() + "."
        imprint = f"{self.words(1, 7).title()}, {year}." if self.chance(0.95) else ""
        author = self.words(2, 6).title() if self.chance(0.65) else ""
        government = "1" if self.chance(0.067) else "0"
        place, language = rng.choice(self.places), rng.choice(self.languages)
        volumes = []
        for number, serial in enumerate(serials, 1):
            if number == 1 or self.chance(0.3):
                form, source, collection, provider = rng.choice(LIBRARIES)
                local = ",".join(f"99{rng.getrandbits(34)}" for _ in range(1 + self.chance(0.08)))
            description = f"v.{number} {year}" if is_serial or self.chance(0.25) else ""
            volumes.append([
                form.format(scattered(serial)), access, rights, f"{serials.start + 1:09d}",
                description, source, local, oclc, isbn, serial_number, lccn, title, imprint,
                rng.choice(self.reasons), self.timestamp(), government, str(year), place, language,
                "SE" if is_serial else "BK", collection, provider, provider, "google", "google",
                author,
            ])  # fmt: skip
        return volumes

    def revised(self, volume: Volume, day: str) -> Volume:
        """Change a volume as HathiTrust does: its rights, its title or its identifiers."""
        volume, kind = volume.copy(), self.rng.random()
        if kind < 0.4:
            volume[1:3] = ("deny", "ic") if volume[2] == "pd" else ("allow", "pd")
            volume[13:15] = "ren", f"{day} 00:00:00"
        elif kind < 0.7:
            volume[11] += " " + self.words(1, 3)
        else:
            volume[7] = self.oclc()
            volume[8] = self.isbn() if self.chance(0.2) else ""
        return volume

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def words(self, fewest: int, most: int) -> str:
        return " ".join(self.rng.choices(vocabulary(), k=self.rng.randint(fewest, most)))

    def timestamp(self) -> str:
        n = self.rng.getrandbits(32)
        return (
            f"{2008 + n % 17}-{1 + n // 17 % 12:02d}-{1 + n // 204 % 28:02d} "
            f"{n // 5712 % 24:02d}:30:{n // 137088 % 60:02d}"
        )

    def oclc(self) -> str:
        count = self.rng.randint(2, 3) if self.chance(0.17) else 1
        return ",".join(str(1 + self.rng.getrandbits(29)) for _ in range(count))

    def isbn(self) -> str:
        forms = []
        for _ in range(1 + self.chance(0.2)):
            stem = f"{self.rng.randrange(10**9):09d}"
            check = sum(place * int(digit) for place, digit in enumerate(stem, 1)) % 11
            forms.append(stem + "0123456789X"[check] + (" (pbk.)" if self.chance(0.1) else ""))
            if self.chance(0.6):
                forms.append(f"978{stem}{ean.calc_check_digit('978' + stem)}")
        return ",".join(forms)

    def issn(self) -> str:
        stem = f"{self.rng.randrange(10**7):07d}"
        return f"{stem[:4]}-{stem[4:]}{issn.calc_check_digit(stem)}"

    def lccn(self) -> str:
        year, serial = self.rng.randrange(100), self.rng.randrange(10**6)
        if self.chance(0.8):
            return f"{year:02d}{serial:06d}"
        untidy = ("sn {:02d}{:06d}", "{:02d}{:06d}//r87", "{}-{}", "agr{:02d}{:06d}")
        return self.rng.choice(untidy).format(year, serial)

"""Work out which of the files on offer are missing, and their order."""

from collections.abc import Collection, Sequence

from ingest.console import warn
from ingest.errors import IngestError
from ingest.hathifiles.land.history import History, Load
from ingest.hathifiles.land.sources import Offer
from ingest.hathifiles.names import Name


def offers_to_skip(offers: Sequence[Offer], names: Collection[str]) -> list[Offer]:
    skipped = []
    for name in names:
        matches = [offer for offer in offers if offer.name.identity == Name(name).identity]
        if not matches:
            raise IngestError(
                f"--skip names {name}, which the sources do not have. Nothing was loaded."
            )
        skipped += matches
    return skipped


def missing_offers(
    offers: Sequence[Offer], history: History, partly_recorded: Sequence[Load]
) -> list[Offer]:
    """Return the files to land: dated ones in their order, then undated ones as given."""
    named = [offer for offer in offers if offer.is_named]
    found = [offer for offer in offers if not offer.is_named and not history.was_skipped(offer)]
    full = history.newest("full")
    start = first_order_wanted(found, history)
    # However old it is, a file may fill a known hole in the history.
    holes = {load.name.identity for load in partly_recorded}
    holes |= {Name(text).identity for text in history.taken_back()}
    # Of two copies of one file, the one that was saved last.
    newest_copies = {
        offer.name.order: offer
        for offer in sorted(found, key=lambda offer: offer.modified_ns)
        if offer.name.order >= start or offer.name.identity in holes
    }
    missing = []
    for offer in sorted([*newest_copies.values(), *named], key=in_landing_order):
        if history.has_seen(offer) and not history.was_skipped(offer):
            continue
        if full and 0 < offer.name.order < full.file_order and offer.name.identity not in holes:
            if offer.is_named:
                warn(
                    f"{offer.name} is older than {full.file_name}, which is loaded. It was skipped."
                )
            continue
        missing.append(offer)
    return missing


def first_order_wanted(found: Sequence[Offer], history: History) -> int:
    """A new database starts at the newest full file. Any other takes every file since its own."""
    fulls = [x.name for x in found if x.name.kind == "full" and not x.name.is_in_future]
    start = max((name.order for name in fulls), default=0)
    full = history.newest("full")
    return min(start, full.file_order if full else history.newest_order or start)


def in_landing_order(offer: Offer) -> tuple[bool, int]:
    return offer.name.kind == "undated", offer.name.order

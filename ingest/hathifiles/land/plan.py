"""Work out which of the files on offer are missing, and their order."""

from collections.abc import Collection, Sequence

from ingest.console import warn
from ingest.errors import IngestError
from ingest.hathifiles.land.history import History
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


def missing_offers(offers: Sequence[Offer], history: History) -> list[Offer]:
    """Return the files to land: dated ones in their order, then undated ones as given."""
    named = [offer for offer in offers if offer.is_named]
    found = [offer for offer in offers if not offer.is_named and not history.was_skipped(offer)]
    start = max((offer.name.order for offer in found if offer.name.kind == "full"), default=0)
    # Of two copies of one file, the one that was saved last.
    newest_copies = {
        offer.name.order: offer
        for offer in sorted(found, key=lambda offer: offer.modified_ns)
        if offer.name.order >= start
    }
    full = history.newest("full")
    missing = []
    for offer in sorted([*newest_copies.values(), *named], key=in_landing_order):
        if history.has_seen(offer) and not history.was_skipped(offer):
            continue
        if full and offer.name.date and offer.name.order < full.file_order:
            if offer.is_named:
                warn(
                    f"{offer.name} is older than {full.file_name}, which is loaded. It was skipped."
                )
            continue
        missing.append(offer)
    return missing


def in_landing_order(offer: Offer) -> tuple[bool, int]:
    return offer.name.kind == "undated", offer.name.order

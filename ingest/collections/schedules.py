"""When a catalog's providers and collections run, for a scheduler to read."""

from datetime import datetime
from typing import Any

from cronsim import CronSim, CronSimError

from ingest.collections.catalog import Catalog, Provider
from ingest.collections.settings import Section
from ingest.errors import IngestError

PRESETS = ("@once", "@hourly", "@daily", "@weekly", "@monthly", "@quarterly", "@yearly")


def listing(catalog: Catalog, name: str) -> dict[str, Any]:
    """One provider's mistake must not keep a scheduler from the others."""
    try:
        return {"name": name, "mistake": None, **read_schedules(catalog.provider(name))}
    except IngestError as error:
        return {"name": name, "mistake": str(error)}


def read_schedules(provider: Provider) -> dict[str, Any]:
    metadata = provider.file.section("metadata")
    is_separate = metadata.get("separate_dags", bool, False)
    return {
        "schedule": schedule(metadata),
        "separate_dags": is_separate,
        "collections": {
            name: schedule(provider.sources.section(name).section("metadata"))
            if is_separate
            else None
            for name in provider.collection_names()
        },
    }


def schedule(metadata: Section) -> str | None:
    written = " ".join(metadata.get("schedule", str, "").split())
    if written and written not in PRESETS:
        try:
            CronSim(written, datetime.min)
        except CronSimError as error:
            raise metadata.mistake("schedule", f"is not a cron expression ({error})") from error
    return written or None

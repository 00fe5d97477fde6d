"""One driver per kind of provider. A new one is a subclass of Driver, named here."""

from collections.abc import Callable

from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.csv_files import CsvFiles
from ingest.collections.harvest.drivers.custom_json import CustomJson
from ingest.collections.harvest.drivers.custom_xml import CustomXml
from ingest.collections.harvest.drivers.hathi_trust import hathi_trust
from ingest.collections.harvest.drivers.iiif import IiifV2, IiifV3
from ingest.collections.harvest.drivers.oai import Oai
from ingest.collections.settings import Section

DRIVERS: dict[str, Callable[[Section, Section], Driver]] = {
    "csv": CsvFiles,
    "custom_json": CustomJson,
    "hathi_trust": hathi_trust,
    "iiif_json": IiifV2,
    "iiif_json_v3": IiifV3,
    "json": CustomJson,
    "oai_xml": Oai,
    "sequential_csv": CsvFiles,
    "xml": CustomXml,
}

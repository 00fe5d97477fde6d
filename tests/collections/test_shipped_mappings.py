"""Our own mappings, on real harvested records."""

import json
import re

import pytest

from tests.support.provider import DATA, needs_real_responses, real_entry

pytestmark = needs_real_responses

# Each sample's provider and entry, and the id that the DLME site holds for its first record.
SAMPLES = {
    "aims": ("aims", "themaghribpodcast.podbean.com/50f0f98e-98cb-3cc0-b5d6-9bd9d8286265"),
    "american_numismatic_society": ("american_numismatic_society", "ans-0000.999.17080"),
    "bnf/ideo": ("ideo", "ark:/12148/bd6t5253333h"),
    "cambridge/hebrew": ("hebrew", "MS-ADD-00431"),
    "cambridge/islamic": ("islamic", "MS-ADD-01125"),
    "harvard/islamic_heritage_project": ("ihp", "990019984110203941"),
    "loc/persian": ("persian", "loc-2017498321"),
    "princeton/islamic_manuscripts": (
        "islamic_manuscripts",
        "3c608517-145c-4270-965f-f44a86c0457c",
    ),
    "qnl/british_library_combined": ("qnl", "81055/vdc_100023557353.0x000001_dlme"),
    "sakip_sabanci_museum/kitap_vehat": ("kitap_vehat", "kitapvehat-103901"),
    "shahre_farang/persian": ("persian", "shahre-farang-23215fa"),
    "walters/mena": ("mena", "walters-7"),
    "yale/babylonian": ("babylonian", "2097371"),
}
# Harvard's sample has no date at all, and the others lack one in some records.
UNDATED = {
    "harvard/islamic_heritage_project": 10,
    "bnf/ideo": 2,
    "sakip_sabanci_museum/kitap_vehat": 3,
}


@pytest.mark.adapter
def test_every_real_record_is_mapped_with_the_sites_id_its_types_and_its_years(feed, provider):
    paths = {}
    for number, (folder, (name, _)) in enumerate(SAMPLES.items()):
        metadata = real_entry(folder.split("/")[0], name)["metadata"]
        paths[folder] = metadata["data_path"]
        records = json.loads((DATA / "harvested" / folder / "data.json").read_text())
        feed.offer(
            provider, records, f"c{number}", data_path=paths[folder], config=metadata["config"]
        )
    feed.harvest()
    feed.transform()

    first = {}
    for folder, (_, first_id) in SAMPLES.items():
        records = feed.output(paths[folder])
        assert len(records) == 10, folder
        first[folder] = records[first_id]
        for record in records.values():
            assert {
                "cho_has_type",
                "cho_edm_type",
                "cho_type_facet",
                "agg_is_shown_at",
                "agg_preview",
            } <= record.keys()
            assert ("cho_date_range_norm" in record) == ("cho_date_range_hijri" in record)
            assert not re.search(r"</?(p|div|a|span|i|b)\b", json.dumps(record))
        assert sum("cho_date_range_norm" not in x for x in records.values()) == UNDATED.get(
            folder, 0
        ), folder
    assert first["walters/mena"]["cho_date_range_norm"] == list(range(-425, -399))
    assert first["sakip_sabanci_museum/kitap_vehat"]["cho_date_range_hijri"] == [887]
    assert first["sakip_sabanci_museum/kitap_vehat"]["cho_edm_type"]["en"] == ["Image", "Text"]
    assert first["qnl/british_library_combined"]["cho_type_facet"] == {
        "en": ["Text", "Text:Books"],
        "ar-Arab": ["نص", "نص:كتب"],
    }
    assert first["cambridge/hebrew"]["cho_language"] == {"en": ["Hebrew"], "ar-Arab": ["العبرية"]}
    feed.run("unmapped")

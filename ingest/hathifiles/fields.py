"""The 26 fields of a hathifile line."""

# HathiTrust's header name of each field, which staging keeps, and its column in hf.
HF_COLUMNS = {
    "htid": "htid",
    "access": "access",
    "rights": "rights_code",
    "ht_bib_key": "bib_num",
    "description": "description",
    "source": "source",
    "source_bib_num": "source_bib_num",
    "oclc_num": "oclc",
    "isbn": "isbn",
    "issn": "issn",
    "lccn": "lccn",
    "title": "title",
    "imprint": "imprint",
    "rights_reason_code": "rights_reason",
    "rights_timestamp": "rights_timestamp",
    "us_gov_doc_flag": "us_gov_doc_flag",
    "rights_date_used": "rights_date_used",
    "pub_place": "pub_place",
    "lang": "lang_code",
    "bib_fmt": "bib_fmt",
    "collection_code": "collection_code",
    "content_provider_code": "content_provider_code",
    "responsible_entity_code": "responsible_entity_code",
    "digitization_agent_code": "digitization_agent_code",
    "access_profile_code": "access_profile_code",
    "author": "author",
}
FIELDS = tuple(HF_COLUMNS)
IDENTIFIER_FIELDS = FIELDS[FIELDS.index("source_bib_num") : FIELDS.index("title")]
CODE_FIELDS = (
    "rights",
    "source",
    "rights_reason_code",
    *FIELDS[FIELDS.index("pub_place") : FIELDS.index("author")],
)

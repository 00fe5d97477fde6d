"""The names of what dbt builds for this feed, as against any models that a user adds."""

VOLUME_TABLES = ("hf", "hf_isbn", "hf_issn", "hf_lccn", "hf_oclc", "hf_source_bib")
PUBLIC_TABLES = (
    *VOLUME_TABLES,
    "hf_log",
    "hf_rejects",
    "hf_access",
    "hf_changes",
    "hf_history",
    "hf_lines",
    "hf_records",
    "hf_redirects",
    "hf_rights_changes",
    "hf_summary",
    "hf_volume_ids",
    "hf_rights_codes",
    "hf_reason_codes",
    "hf_format_codes",
    "hf_access_profile_codes",
)
# The index of titles. On a server, only `hathifiles index` makes it.
TITLE_PAGES = "int_titles__pages"
ALL_RELATIONS = {
    *PUBLIC_TABLES,
    "stg_hathifiles__loads",
    "stg_hathifiles__rows",
    "stg_hathifiles__withdrawals",
    "int_loads__published",
    "int_loads__standing",
    "int_volumes__applied",
    "int_volumes__changes",
    "int_volumes__current",
    "int_volumes__latest",
    "int_volumes__pending",
    "int_volumes__removals",
    "int_volumes__revised",
    "int_volumes__timeline",
    "int_volumes__versions",
}

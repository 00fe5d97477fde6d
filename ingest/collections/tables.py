"""The names of this feed's tables, in staging and as dbt builds them."""

HARVESTED_TABLES = (
    "collections_raw",
    "collections_items",
    "collections_records",
    "collections_notices",
)
# In the order in which they are made.
STAGING_TABLES = (
    *HARVESTED_TABLES,
    "collections_mappings",
    "collections_terms",
    "collections_mapped",
    "collections_deliveries",
    "collections_indexed",
    "collections_sent",
    "collections_harvests",
)
# Their rows belong to a version of a record. The one that lists the versions comes last.
VERSIONED_TABLES = (
    "dlme_problems",
    "dlme_records",
    "int_dlme__rule_values",
    "int_dlme__term_sets",
    "int_dlme__term_values",
    "int_dlme__unknown_terms",
    "int_dlme__versions",
)
PUBLIC_TABLES = (
    "collection_records",
    "dlme_fields",
    "dlme_language_tags",
    "dlme_problems",
    "dlme_records",
    "dlme_term_maps",
    "dlme_unknown_terms",
    "dlme_values",
    "dlme_vocabulary",
    "dlme_years",
)
ALL_RELATIONS = {
    *PUBLIC_TABLES,
    *VERSIONED_TABLES,
    "int_dlme__terms",
    "int_dlme__translations",
    "stg_collections__records",
}

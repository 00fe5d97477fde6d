-- One row per volume: the last thing that any finished load said about it.
{{ config(materialized='incremental', unique_key='htid') }}

with volumes as (
    {{ pending_volumes() }}
)

select
    htid,
    access,
    rights_code,
    bib_num,
    description,
    source,
    {{ normalised('source_bib_num') }} as source_bib_num,
    {{ normalised('oclc_num') }} as oclc,
    {{ normalised('isbn') }} as isbn,
    {{ normalised('issn') }} as issn,
    {{ normalised('lccn') }} as lccn,
    title,
    imprint,
    rights_reason,
    rights_timestamp,
    us_gov_doc_flag,
    rights_date_used,
    pub_place,
    lang_code,
    bib_fmt,
    collection_code,
    content_provider_code,
    responsible_entity_code,
    digitization_agent_code,
    access_profile_code,
    author
from volumes

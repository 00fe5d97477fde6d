-- One row per volume, as the newest file that mentions it describes it.
-- depends_on: {{ ref('int_volumes__pending') }}
{{ config(materialized='incremental', unique_key='htid', incremental_strategy='replace_volumes') }}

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
from {{ ref('int_volumes__pending') if is_incremental() else ref('int_volumes__current') }}
{% if is_incremental() %}
    where load_id > {{ applied_load_id() }}
{% endif %}

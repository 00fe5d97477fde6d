-- One row per volume and finished load that added, changed or removed it.
-- A backdated row has the negative of its file's load number. It belongs to history, and is never in force.
{% set newest_load_id %}
    (select max(loads.load_id) from {{ source('hathifiles', 'loads') }} as loads)
{% endset %}

select
    load_id,
    line_number,
    previous_load_id,
    fingerprint,
    line_number = 0 as is_removed,
    load_id = {{ newest_load_id }} as is_from_newest_load,
    htid,
    lower(trim(access)) in ('allow', '1', 'true') as access,
    rights as rights_code,
    cast(nullif(ht_bib_key, '') as {{ bigint_type() }}) as bib_num,
    description,
    source,
    source_bib_num,
    oclc_num,
    isbn,
    issn,
    lccn,
    {% if is_mysql() %}
        -- A server cannot call Python, so landing stores what the identifier rules give.
        source_bib_num_normalised,
        oclc_num_normalised,
        isbn_normalised,
        issn_normalised,
        lccn_normalised,
    {% endif %}
    title,
    imprint,
    rights_reason_code as rights_reason,
    cast(nullif(rights_timestamp, '') as datetime) as rights_timestamp,
    lower(trim(us_gov_doc_flag)) in ('1', 'true') as us_gov_doc_flag,
    coalesce({{ to_integer('trim(rights_date_used)', digits=9) }}, 9999) as rights_date_used,
    pub_place,
    lang as lang_code,
    bib_fmt,
    collection_code,
    content_provider_code,
    responsible_entity_code,
    digitization_agent_code,
    access_profile_code,
    author,
    -- A cast can hide a change, such as one from `allow` to `1`.
    access as access_as_written,
    ht_bib_key as bib_num_as_written,
    rights_timestamp as rights_timestamp_as_written,
    us_gov_doc_flag as us_gov_doc_flag_as_written,
    rights_date_used as rights_date_used_as_written,
    concat_ws('{{ "\t" }}', htid, {{ raw_fields().split() | join(', ') }}) as line
from {{ source('hathifiles', 'rows') }}
-- Rows may be committed in chunks; they count once their load is recorded.
where load_id <= {{ newest_load_id }}

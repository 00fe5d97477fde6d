-- One row per record that has a mapping. Its key changes whenever the record or the mapping does.
{{ config(materialized='incremental', incremental_strategy='replace_chosen') }}
{# With the time, since a harvest's number may come again after a reset or a restore. #}
{% set parts = 'records.record_key, records.harvest_id, harvests.ended_at, mappings.mapping_digest' %}
{# A server cannot call Python, so there a record counts once its rule values have landed. #}
{% set records = source('collections', 'mapped') if is_mysql() else ref('collection_records') %}

select
    {{ text_key("concat_ws(' ', " ~ parts ~ ")") }} as version_key,
    records.data_path,
    records.record_key,
    records.harvest_id,
    records.record_id,
    mappings.terms_digest,
    greatest(harvests.ended_at, mappings.landed_at) as changed_at
from {{ records }} as records
inner join {{ source('collections', 'mappings') }} as mappings on records.data_path = mappings.data_path
inner join {{ source('collections', 'harvests') }} as harvests on records.harvest_id = harvests.harvest_id
{% if is_incremental() %}
    where {{ chosen_condition('records.data_path') }}
{% endif %}

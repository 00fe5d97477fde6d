-- One row per volume and OCLC number.
-- depends_on: {{ ref('int_volumes__pending') }}
{{ config(materialized='incremental', unique_key='htid', incremental_strategy='replace_volumes') }}

with volumes as (
    select
        htid,
        {{ normalised('oclc_num') }} as oclc_numbers
    from {{ ref('int_volumes__pending') if is_incremental() else ref('int_volumes__current') }}
    where oclc_num <> ''
    {% if is_incremental() %}
        and load_id > {{ applied_load_id() }}
    {% endif %}
)

select
    htid,
    value
from {{ one_row_per_item('volumes', 'oclc_numbers') }}

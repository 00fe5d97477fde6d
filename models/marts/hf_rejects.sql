-- One row per line that could not be loaded, from a file that has not been taken back or corrected.
{{ config(
    materialized='incremental',
    post_hook="delete from {{ this }} where load_id in (
        select withdrawn_load_id from {{ ref('stg_hathifiles__withdrawals') }}
    )",
) }}

select
    loads.file_name as hathifile,
    rejects.line_number,
    rejects.reason,
    rejects.line as text,
    rejects.load_id
from {{ source('hathifiles', 'rejects') }} as rejects
inner join {{ ref('stg_hathifiles__loads') }} as loads on rejects.load_id = loads.load_id
{% if is_incremental() %}
    where rejects.load_id > (select coalesce(max(listed.load_id), 0) from {{ this }} as listed)
{% endif %}

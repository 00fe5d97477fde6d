-- One row per version and thing that its mapping's rules gave.
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    post_hook="{{ delete_stale_keys('version_key', ref('int_dlme__versions')) }}",
) }}

with pending as (
    select * from {{ ref('int_dlme__versions') }}
    {% if is_incremental() %}
        where {{ chosen_condition() }} and version_key not in (select held.version_key from {{ this }} as held)
    {% endif %}
),

found as (
    {{ rule_values(
        'pending',
        records=ref('stg_collections__records'),
        mappings=source('collections', 'mappings'),
        mapped=source('collections', 'mapped'),
    ) }}
)

select
    version_key,
    field,
    role,
    language,
    position,
    value,
    details
from found
